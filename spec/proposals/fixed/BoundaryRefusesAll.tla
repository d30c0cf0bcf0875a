------------------------- MODULE BoundaryRefusesAll -------------------------
\* While a boundary is set, every publish at or below it is refused, and every publish above it is
\* accepted.
\* Source: PR 14406, fixed by WT-18476
\* Harm: an operation from before the window has no legal epoch
EXTENDS State

IsWindowOperation(n, t) == TRUE
=============================================================================
