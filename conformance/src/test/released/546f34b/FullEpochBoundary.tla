-------------------------- MODULE FullEpochBoundary -------------------------
\* All four changes of WT-18276, of which current has only the check at publish.
EXTENDS State
LOCAL Old == INSTANCE Rules

\* 1. The boundary's epoch is required with its timestamp.
SetGuards(n, call) ==
    After(Old!SetGuards(n, call), "boundary-epoch-in-legacy-mode",
          Guard("boundary-without-epoch", Given(call.stepDownTs) /\ InEpochMode(n) /\ ~Given(call.stepDownEpoch), "EINVAL"))

\* 4. A window create is one above the boundary.  With no boundary epoch, that is every queued create.
LOCAL IsWindowCreate(n, entry) == IsCreate(entry) /\ entry.epoch > n.stepDownEpoch

\* 3. Parked creates are judged by epoch.  Legacy mode has none, so there the timestamp must still decide.
MayStayParked(n, entry) == InWindow(n) /\ IsWindowCreate(n, entry)

\* 2. Published epochs are asserted too.  Window operations are rightly published above the boundary, so what
\*    can be asserted is that nothing at or below it is left.  4. One assertion on creates serves both modes.
StepDownGuards(n) ==
    LET oneAssertion ==
            Instead(Without(Old!StepDownGuards(n), "window-create-was-built"), "built-create-left-behind",
                    Guard("built-create-left-behind",
                          InWindow(n) /\ AnyEntry(n, LAMBDA entry : IsWindowCreate(n, entry) /\ entry.id # NoId), "panic"))
    IN Instead(oneAssertion, "window-create-claimed",
               Guard("entry-within-boundary", AnyEntry(n, LAMBDA entry : entry.epoch <= n.stepDownEpoch), "panic"))
=============================================================================
