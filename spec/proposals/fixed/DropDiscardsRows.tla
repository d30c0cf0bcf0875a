-------------------------- MODULE DropDiscardsRows --------------------------
\* A held table can be dropped with unsaved rows.
\* Source: WT-18217
\* Harm: a checkpoint between the create and the drop shows the table empty
\* Needs: rows
EXTENDS State
LOCAL Old == INSTANCE Rules

DropGuards(n, call) ==
    IF HasPart(n, call.table) /\ Part(n, call.table).held
    THEN Without(Old!DropGuards(n, call), "unsaved-rows") ELSE Old!DropGuards(n, call)
=============================================================================
