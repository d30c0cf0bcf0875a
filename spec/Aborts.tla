------------------------------- MODULE Aborts -------------------------------
(***************************************************************************)
(* The client may abort a create until it is published. It does so by      *)
(* dropping the table, or by making a call after which the create can no   *)
(* longer be published, such as a change of role. The create then leaves   *)
(* the log. A node that had applied it still has the table, which is       *)
(* called a leftover, until it drops it.                                   *)
(*                                                                         *)
(* A history does not say that a create is aborted, so this module infers  *)
(* it from the calls. If the history then uses the leftover, the create    *)
(* was not aborted after all. It is put back in the log, and the client    *)
(* has broken an obligation.                                               *)
(*                                                                         *)
(* LogState.tla describes the argument w.                                  *)
(***************************************************************************)
EXTENDS LogState

\* Whether t's last operation is a create that can still be aborted. It can until a node publishes it, a
\* row is written to its table, or a checkpoint covers it.
IsUndecided(w, t) ==
    LET i == Len(w.log[t]) IN
    Exists(i) /\ w.log[t][i].epoch = None /\ ~w.log[t][i].legacy /\ w.log[t][i].rows = {} /\ w.covered[t] < i

\* Whether a drop of t on this node aborts its create. A node in legacy mode never cancels a create, so
\* its drop is an ordinary one.
Aborts(w, t) == IsUndecided(w, t) /\ w.progress[t].applied = Len(w.log[t]) /\ UsesEpochs(w)

\* The tables whose creates this call aborts, either by dropping the table or by leaving no way to
\* publish the create.
AbortedBy(w, call) ==
    LET n == w.node
        Undecided(Also(_)) == {t \in DOMAIN w.log : IsUndecided(w, t) /\ Also(t)}
    IN CASE call.op = "drop" -> IF Aborts(w, call.table) THEN {call.table} ELSE {}
         [] call.op = "open_leader" -> Undecided(LAMBDA t : w.epochsOnly)
         [] call.op = "step_up" -> Undecided(LAMBDA t : ~IsLeader(n) /\ UsesEpochs(w))
         [] call.op = "step_down" -> Undecided(LAMBDA t : IsLeader(n) /\ UsesEpochs(w))
         [] call.op = "set" /\ Given(call.stepDownEpoch) ->
                Undecided(LAMBDA t :
                    call.stepDownEpoch <= LastOf({w.top, w.shared.epoch, n.stableEpoch, call.stableEpoch}))
         [] call.op = "set" /\ w.boundary # None ->
                Undecided(LAMBDA t : call.stableEpoch >= w.boundary /\ Len(w.log[t]) <= w.progress[t].earlier)
         [] OTHER -> {}

\* The obligation that an aborting call turns out to have broken, if the client later publishes the
\* create.
CauseOfAbort(call) ==
    IF call.op = "drop" THEN "publish-everything"
    ELSE IF call.op # "set" THEN "publish-before-role-change"
    ELSE IF Given(call.stepDownEpoch) THEN "right-side-of-boundary" ELSE "publish-before-stable"

\* A node's progress once a call has taken aborted creates out of the log. If the node had applied one of
\* them, it now has a leftover.
ProgressAfterAbort(progress, log, call) ==
    [t \in DOMAIN log |->
        LET i == Len(log[t]) IN
        IF progress[t].applied <= i THEN progress[t]
        ELSE [progress[t] EXCEPT !.applied = i, !.published = Min(@, i), !.earlier = Min(@, i),
                                 !.begun = Min(@, i),
                                 !.unbuilt = {create \in @ : create[1] <= i}, !.leftover = CauseOfAbort(call)]]

\* The view with t's aborted create back in the log, because the client uses the leftover.
Revived(w, t) ==
    LET again == WithNextApplied([w EXCEPT !.progress[t].leftover = ""], t)
        i == again.progress[t].applied
        placed == IF InWindow(w.node) THEN [again EXCEPT !.progress[t].earlier = i] ELSE again
    IN IF ~HasPart(w.node, t) THEN placed
       ELSE [placed EXCEPT !.log[t][i].ids = @ \cup {Part(w.node, t).id},
                           !.progress[t].unbuilt = {create \in @ : create[1] # i}]

\* Whether the call uses a leftover, instead of dropping it.
Revives(w, call) ==
    call.op \in {"create", "write", "publish", "publish_begin"} /\ HasLeftover(w.progress[call.table])

\* The view in which a call is judged. The creates that the call aborts are out of the log, and a create
\* whose leftover it uses is back in.
WithAbortsApplied(w, call) ==
    LET aborted == AbortedBy(w, call)
        log == [t \in DOMAIN w.log |-> IF t \in aborted THEN SubSeq(w.log[t], 1, Len(w.log[t]) - 1) ELSE w.log[t]]
    IN IF aborted # {} THEN [w EXCEPT !.log = log, !.progress = ProgressAfterAbort(@, log, call)]
       ELSE IF Revives(w, call) THEN Revived(w, call.table) ELSE w
=============================================================================
