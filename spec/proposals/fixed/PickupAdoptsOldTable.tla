------------------------ MODULE PickupAdoptsOldTable ------------------------
\* A table with no stable part always adopts the checkpoint's.
\* Source: WT-18360
\* Harm: a recreated table is bound to the dropped one's rows, and the next pickup panics
\* Needs: drop and recreate
EXTENDS State
LOCAL Old == INSTANCE Rules

MergeAction(n, K, t) == IF HasTable(n, t) THEN "adopt" ELSE Old!MergeAction(n, K, t)
=============================================================================
