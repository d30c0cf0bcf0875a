------------------- MODULE UnpublishedCreateCountsAsWindow ------------------
\* A planned step-down treats every create above the boundary as a create of the window, which must have
\* no part. An unpublished create counts as above the boundary.
\* Source: WT-18276, as it is written
EXTENDS State
LOCAL Old == INSTANCE Rules

LOCAL IsBuiltAbove(n, entry) == IsCreate(entry) /\ entry.epoch > n.stepDownEpoch /\ entry.id # NoId

StepDownGuards(n) ==
    Instead(Old!StepDownGuards(n), "built-create-left-behind",
            Guard("built-create-left-behind",
                  InWindow(n) /\ AnyEntry(n, LAMBDA entry : IsBuiltAbove(n, entry)), "panic"))
=============================================================================
