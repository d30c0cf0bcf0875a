-------------------------- MODULE WindowByMissingId -------------------------
\* An entry counts as a window operation when it has no id.
\* Source: a draft for WT-18476
\* Harm: every drop counts as a window operation, so an earlier drop has no legal epoch
EXTENDS State

IsWindowOperation(n, t) == Latest(n, t).id = NoId
=============================================================================
