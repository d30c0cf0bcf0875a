--------------------------- MODULE NoEpochBoundary --------------------------
\* The boundary is a timestamp only: the engine ignores an epoch that the client gives with it.
\* Source: WT-18276
\* Harm: a checkpoint claims the epoch of a window create that it lacks
\* Needs: right-side-of-boundary
EXTENDS State
LOCAL Old == INSTANCE Rules

LOCAL TimestampOnly(call) == [call EXCEPT !.stepDownEpoch = Absent]

SetGuards(n, call) == Old!SetGuards(n, TimestampOnly(call))
SetEffect(n, call) == Old!SetEffect(n, TimestampOnly(call))
=============================================================================
