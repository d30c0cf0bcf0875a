------------------------- MODULE StepDownClearsQueue ------------------------
\* Step-down empties the queue.
\* Source: WT-17091
\* Harm: when the node leads again, a created table is lost and a dropped one stays
EXTENDS State
LOCAL Old == INSTANCE Rules

StepDownEffect(n) == [Old!StepDownEffect(n) EXCEPT !.queue = [t \in Names(n) |-> <<>>]]
=============================================================================
