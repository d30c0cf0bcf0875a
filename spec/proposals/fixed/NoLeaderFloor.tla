---------------------------- MODULE NoLeaderFloor ---------------------------
\* Nothing keeps a leader's stable epoch at or above the last checkpoint's.
\* Source: WT-18358
\* Harm: the recorded epoch goes back
\* Needs: lead-from-the-checkpoint
EXTENDS State
LOCAL Old == INSTANCE Rules

SetGuards(n, call) == Without(Old!SetGuards(n, call), "stable-below-checkpoint")
BeginGuards(n) == Without(Old!BeginGuards(n), "checkpoint-epoch-regresses")
=============================================================================
