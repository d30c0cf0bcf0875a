---------------------------- MODULE NoLeaderFloor ---------------------------
\* A leader's stable epoch may be below the epoch of its last checkpoint.
\* Source: WT-18358
\* Harm: the recorded epoch goes back
\* Needs: lead-from-the-checkpoint
EXTENDS State
LOCAL Old == INSTANCE Rules

SetGuards(n, call) == Without(Old!SetGuards(n, call), "stable-below-checkpoint")
BeginGuards(n) == Without(Old!BeginGuards(n), "checkpoint-epoch-regresses")
=============================================================================
