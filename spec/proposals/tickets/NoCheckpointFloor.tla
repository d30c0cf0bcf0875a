-------------------------- MODULE NoCheckpointFloor -------------------------
\* Publish does not compare its epoch with the last checkpoint's.
\* Source: WT-18523
\* Harm: step-up panics on stale-entry, or a later prune drops the entry as covered
\* Needs: apply-before-adopting
EXTENDS State
LOCAL Old == INSTANCE Rules

EntryGuards(n, publish, entry) == Without(Old!EntryGuards(n, publish, entry), "not-above-checkpoint")
=============================================================================
