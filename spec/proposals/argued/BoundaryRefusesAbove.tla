------------------------ MODULE BoundaryRefusesAbove ------------------------
\* While a boundary is set, every publish above it is refused, and every publish at or below it is
\* accepted.
\* Source: a draft of PR 14406
EXTENDS State

IsWindowOperation(n, t) == FALSE
=============================================================================
