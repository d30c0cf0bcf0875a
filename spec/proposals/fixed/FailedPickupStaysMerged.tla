----------------------- MODULE FailedPickupStaysMerged ----------------------
\* Merge commits table by table, and a failure undoes nothing.
\* Source: WT-18190
\* Harm: a follower is left with half a checkpoint
\* Needs: a failure midway
EXTENDS State
LOCAL Old == INSTANCE Rules

FailureEffect(n, newest, call) ==
    IF call.op = "pickup" THEN [n EXCEPT !.tables[1] = Old!MergeEffect(n, newest).tables[1]] ELSE n
=============================================================================
