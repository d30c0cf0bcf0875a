------------------------ MODULE ReopenHoldsEmptyPart ------------------------
\* Any open of a part with no saved rows sets the hold, and not a create alone.
\* Source: WT-18163
\* Harm: a checkpoint panics on stable rows in a table that was published long ago
\* Needs: handles
EXTENDS State
LOCAL Old == INSTANCE Rules

ReopenedPart(n, part) == [Old!ReopenedPart(n, part) EXCEPT !.held = InEpochMode(n) /\ part.saved = {}]
=============================================================================
