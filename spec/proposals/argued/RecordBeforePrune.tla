-------------------------- MODULE RecordBeforePrune -------------------------
\* A pickup runs Merge, Record and Prune as three separate steps, in that order. A publish still reads
\* the last checkpoint's epoch before it takes the queue lock.
\* Source: the proposal in WT-18523
EXTENDS State

PickupHolds == << Hold(<<"merge">>, TRUE), Hold(<<"record">>, FALSE), Hold(<<"prune">>, FALSE) >>
=============================================================================
