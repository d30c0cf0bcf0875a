-------------------------- MODULE SweepClosesIngest -------------------------
\* Sweep closes the handle of a follower's whole table, and step-up drains only those that are open.
\* Source: WT-16974
\* Harm: the new leader lacks rows
\* Needs: handles
EXTENDS State
LOCAL Old == INSTANCE Rules

SweepEffect(n, call) ==
    LET m == Old!SweepEffect(n, call) IN
    IF ~IsLeader(m) /\ HasTable(m, call.table) THEN [m EXCEPT !.tables[call.table].ingest = {}] ELSE m
=============================================================================
