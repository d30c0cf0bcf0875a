------------------------------- MODULE Aborts -------------------------------
(* x *)
EXTENDS LogState

\* A create is not settled until some node publishes it or writes to its table.
IsUndecided(w, t) ==
    LET i == Len(w.log[t]) IN
    Exists(i) /\ w.log[t][i].epoch = None /\ ~w.log[t][i].legacy /\ w.log[t][i].rows = {} /\ w.covered[t] < i

\* A drop aborts such a create, on whichever node comes first.  A legacy node cancels none.
Aborts(w, t) == IsUndecided(w, t) /\ w.progress[t].applied = Len(w.log[t]) /\ UsesEpochs(w)

\* The tables whose create a call aborts: by a drop, or by leaving it no way to be published.
AbortedBy(w, call) ==
    LET n == w.node
        Undecided(Also(_)) == {t \in DOMAIN w.log : IsUndecided(w, t) /\ Also(t)}
    IN CASE call.op = "drop" -> IF Aborts(w, call.table) THEN {call.table} ELSE {}
         [] call.op = "open_leader" -> Undecided(LAMBDA t : w.epochsOnly)
         [] call.op = "step_up" -> Undecided(LAMBDA t : ~IsLeader(n) /\ UsesEpochs(w))
         [] call.op = "step_down" -> Undecided(LAMBDA t : IsLeader(n) /\ UsesEpochs(w))
         [] call.op = "set" /\ Given(call.stepDownEpoch) ->
                Undecided(LAMBDA t : call.stepDownEpoch <= Max(Max(w.top, w.shared.epoch), n.stableEpoch))
         [] call.op = "set" /\ w.boundary # None ->
                Undecided(LAMBDA t : call.stableEpoch >= w.boundary /\ Len(w.log[t]) <= w.progress[t].earlier)
         [] OTHER -> {}

\* The obligation that such a call will have broken, if the create is published after all.
CauseOfAbort(call) ==
    IF call.op = "drop" THEN "publish-everything"
    ELSE IF call.op # "set" THEN "publish-before-role-change"
    ELSE IF Given(call.stepDownEpoch) THEN "right-side-of-boundary" ELSE "publish-before-stable"

\* Any node's progress once a call has taken creates out of the log.
ProgressAfterAbort(progress, log, call) ==
    [t \in DOMAIN log |->
        LET i == Len(log[t]) IN
        IF progress[t].applied <= i THEN progress[t]
        ELSE [progress[t] EXCEPT !.applied = i, !.published = Min(@, i), !.earlier = Min(@, i),
                                 !.unbuilt = {create \in @ : create[1] <= i}, !.leftover = CauseOfAbort(call)]]

\* The table of an aborted create is used after all, so the create is back in the log.
Revived(w, t) ==
    LET again == WithNextApplied([w EXCEPT !.progress[t].leftover = ""], t)
        i == again.progress[t].applied
        placed == IF InWindow(w.node) THEN [again EXCEPT !.progress[t].earlier = i] ELSE again
    IN IF ~HasPart(w.node, t) THEN placed
       ELSE [placed EXCEPT !.log[t][i].ids = @ \cup {Part(w.node, t).id},
                           !.progress[t].unbuilt = {create \in @ : create[1] # i}]

Revives(w, call) ==
    call.op \in {"create", "write", "publish", "publish_begin"} /\ HasLeftover(w.progress[call.table])

\* The world in which a call is judged: with the creates that it aborts gone, and one that it revives back.
WithAbortsApplied(w, call) ==
    LET aborted == AbortedBy(w, call)
        log == [t \in DOMAIN w.log |-> IF t \in aborted THEN SubSeq(w.log[t], 1, Len(w.log[t]) - 1) ELSE w.log[t]]
    IN IF aborted # {} THEN [w EXCEPT !.log = log, !.progress = ProgressAfterAbort(@, log, call)]
       ELSE IF Revives(w, call) THEN Revived(w, call.table) ELSE w
=============================================================================
