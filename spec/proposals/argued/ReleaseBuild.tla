---------------------------- MODULE ReleaseBuild ----------------------------
\* A release build does not stop at the two guards that are assertions.
\* Source: how WiredTiger ships
EXTENDS State
LOCAL Old == INSTANCE Rules

StepUpGuards(n, newest) == Without(Old!StepUpGuards(n, newest), "stale-entry")
RecordGuards(n, K) == Without(Old!RecordGuards(n, K), "epochless-checkpoint")
=============================================================================
