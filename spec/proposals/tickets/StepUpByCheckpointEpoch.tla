----------------------- MODULE StepUpByCheckpointEpoch ----------------------
\* Step-up takes the legacy path whenever no checkpoint has recorded an epoch.
\* Source: WT-18112
\* Harm: a published table is in no checkpoint, and its entry never leaves the queue
EXTENDS State

TakesLegacyPath(n) == n.last.epoch = None
=============================================================================
