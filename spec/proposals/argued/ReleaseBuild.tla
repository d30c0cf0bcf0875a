---------------------------- MODULE ReleaseBuild ----------------------------
\* A release build runs on past its two assertions.
\* Source: how WiredTiger ships
EXTENDS State
LOCAL Old == INSTANCE Rules

StepUpGuards(n, newest) == Without(Old!StepUpGuards(n, newest), "stale-entry")
RecordGuards(n, K) == Without(Old!RecordGuards(n, K), "epochless-checkpoint")
=============================================================================
