------------------------- MODULE SweepClosesHeldPart ------------------------
\* Sweep closes a held part that has no rows, and it is reopened with no hold.
\* Source: WT-18311
\* Harm: the hold is lost; that an unpublished table then enters a checkpoint is inferred
\* Needs: handles
EXTENDS State

SweepClosesPart(n, part) == part.unsaved = {}
=============================================================================
