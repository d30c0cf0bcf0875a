----------------------- MODULE RecordBeforePruneLocked ----------------------
\* The same, with publish reading the last checkpoint's epoch under the queue lock.
\* Source: the proposal in WT-18523
EXTENDS State

LOCAL Base == INSTANCE RecordBeforePrune

PublishHolds == << Hold(<<"check", "stamp">>, TRUE) >>
=============================================================================
