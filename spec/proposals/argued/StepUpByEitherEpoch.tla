------------------------- MODULE StepUpByEitherEpoch ------------------------
\* Step-up takes the legacy path only if neither the node nor its last checkpoint has an epoch.
\* Source: PR 14281
EXTENDS State

TakesLegacyPath(n) == ~InEpochMode(n) /\ n.last.epoch = None
=============================================================================
