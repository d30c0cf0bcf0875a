----------------------- MODULE NoFinalCheckpointCheck -----------------------
\* A planned step-down does not check that a checkpoint was taken at the boundary.
\* Source: WT-18286
\* Harm: rows below the boundary exist only on the old leader
\* Needs: checkpoint-before-step-down
EXTENDS State
LOCAL Old == INSTANCE Rules

StepDownGuards(n) == Without(Old!StepDownGuards(n), "no-final-checkpoint")
=============================================================================
