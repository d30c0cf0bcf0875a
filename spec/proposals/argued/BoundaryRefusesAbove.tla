------------------------ MODULE BoundaryRefusesAbove ------------------------
\* With a boundary, every publish above it is refused, and every one at or below it passes.
\* Source: a draft of PR 14406
EXTENDS State

IsWindowOperation(n, t) == FALSE
=============================================================================
