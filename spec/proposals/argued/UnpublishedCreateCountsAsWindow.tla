------------------- MODULE UnpublishedCreateCountsAsWindow ------------------
\* At a planned step-down, every create above the boundary is taken for a window create, which must have
\* no part. An unpublished one counts as above.
\* Source: WT-18276, as it is written
EXTENDS State
LOCAL Old == INSTANCE Rules

LOCAL IsBuiltAbove(n, entry) == IsCreate(entry) /\ entry.epoch > n.stepDownEpoch /\ entry.id # NoId

StepDownGuards(n) ==
    Instead(Old!StepDownGuards(n), "built-create-left-behind",
            Guard("built-create-left-behind",
                  InWindow(n) /\ AnyEntry(n, LAMBDA entry : IsBuiltAbove(n, entry)), "panic"))
=============================================================================
