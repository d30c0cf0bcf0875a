-------------------------- MODULE DrainLateEntries --------------------------
\* Finish also drains the entries that were queued after Begin.
\* Source: WT-16960
\* Harm: a checkpoint holds a table that is newer than it
\* Needs: legacy mode
EXTENDS State

IsLate(n, t, i) == FALSE
=============================================================================
