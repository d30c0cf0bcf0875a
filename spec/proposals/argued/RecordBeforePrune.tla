-------------------------- MODULE RecordBeforePrune -------------------------
\* Merge, Record and Prune are separate steps, in that order. Publish still reads the last checkpoint's
\* epoch before it takes the queue lock.
\* Source: the proposal in WT-18523
EXTENDS State

PickupHolds == << Hold(<<"merge">>, TRUE), Hold(<<"record">>, FALSE), Hold(<<"prune">>, FALSE) >>
=============================================================================
