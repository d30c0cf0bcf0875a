---------------------- MODULE FailedCheckpointCarriesOn ---------------------
\* A checkpoint that fails after it has drained the queue returns an error, and undoes nothing.
\* Source: WT-16990
\* Harm: the next checkpoint cannot be trusted; that it lacks the drained tables is inferred
\* Needs: a failure midway
EXTENDS State
LOCAL Old == INSTANCE Rules

FailureGuards(n, call) == Without(Old!FailureGuards(n, call), "checkpoint-failed")
FailureEffect(n, newest, call) ==
    IF call.op = "checkpoint" THEN [n EXCEPT !.queue = Old!FinishEffect(n, newest.seq).queue] ELSE n
=============================================================================
