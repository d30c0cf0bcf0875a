-------------------------- MODULE RecreateUnchecked -------------------------
\* A checkpoint goes ahead even if it must contain a dropped table whose name has been reused.
\* Source: before WT-18324
EXTENDS State
LOCAL Old == INSTANCE Rules

FinishGuards(n, newest) == Without(Old!FinishGuards(n, newest), "dropped-and-recreated")
=============================================================================
