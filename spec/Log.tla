--------------------------------- MODULE Log --------------------------------
(* x *)
EXTENDS Aborts

\* An obligation that a procedure adds.  says completes the sentence "The client ...".
Must(name, says, kept) == [name |-> name, kept |-> kept]

\* For procedures.  It also knows the names that MakesWhenCalm is given for a drop with an option.
IsDrop(call) == call.op \in {"drop", "drop_no_wait", "drop_fail"}

-----------------------------------------------------------------------------
\* A history may use a table that a node got from a checkpoint, without ever replaying its create.
LOCAL Inherited(w, t) ==
    LET p == w.progress[t] IN
    IF Exists(p.applied) \/ p.covered <= p.applied THEN w
    ELSE [w EXCEPT !.progress[t].applied = p.covered, !.progress[t].published = p.covered]

LOCAL Dropped(w, t) ==
    IF HasLeftover(w.progress[t]) THEN [w EXCEPT !.progress[t].leftover = ""]
    ELSE LET inherited == Inherited(w, t) IN
         IF Exists(inherited.progress[t].applied) THEN WithNextApplied(inherited, t) ELSE inherited

LOCAL Written(w, t, ts) ==
    LET i == w.progress[t].applied IN
    IF Exists(i) THEN [w EXCEPT !.log[t][i].rows = @ \cup {ts}, !.progress[t].rows = @ \cup {ts}] ELSE w

LOCAL Assigned(w, t, epoch) ==
    LET ops == w.log[t]
        new == {i \in w.progress[t].published + 1 .. w.progress[t].applied : ops[i].epoch = None /\ ~ops[i].legacy}
    IN IF new = {} THEN w
       ELSE [w EXCEPT !.top = Max(@, epoch),
                      !.log[t] = [i \in DOMAIN ops |->
                          IF i \in new THEN [ops[i] EXCEPT !.epoch = epoch, !.floor = None, !.private = FALSE]
                          ELSE ops[i]]]

LOCAL Stamped(w, t) == [w EXCEPT !.progress[t].published = w.progress[t].applied]

LOCAL EachTable(w, Change(_, _)) ==
    [w EXCEPT !.progress = [t \in DOMAIN w.log |-> Change(t, w.progress[t])]]

LOCAL Covering(p, count) == [p EXCEPT !.covered = count, !.begun = 0, !.unbuilt = {create \in @ : create[1] > count}]

LOCAL Adopted(w, fresh) ==
    EachTable(w, LAMBDA t, p :
        LET count == Claimed(w, t) IN
        IF fresh THEN [p EXCEPT !.applied = count, !.published = count, !.covered = count, !.begun = 0,
                                !.rows = {row \in RowsAhead(w.log[t], count) : row <= w.shared.ts}]
        ELSE Covering(p, count))

LOCAL Deferred(w) == EachTable(w, LAMBDA t, p : [p EXCEPT !.begun = Claimed(w, t)])

LOCAL AdoptedLate(w) ==
    IF IsDeferring(w.node) THEN [w EXCEPT !.progress = Adopted(AsDelivered(w), IsFresh(w)).progress] ELSE w

LOCAL Begun(w) ==
    EachTable(w, LAMBDA t, p :
        LET issued == Max(Issued(w, t), w.covered[t]) IN
        [p EXCEPT !.begun = IF InEpochMode(w.node) THEN LastOf({i \in 1 .. issued : w.log[t][i].legacy})
                            ELSE issued])

LOCAL Finished(w, epoch) ==
    LET owed == [t \in DOMAIN w.log |-> Max(w.progress[t].begun, DueAt(w.log[t], epoch))] IN
    [EachTable(w, LAMBDA t, p : Covering(p, owed[t])) EXCEPT !.covered = owed]

LOCAL SteppedUp(w) ==
    [EachTable(w, LAMBDA t, p : [p EXCEPT !.unbuilt = {create \in @ : create[1] # p.applied}])
        EXCEPT !.led = TRUE]

LOCAL Bounded(w, open, epoch) ==
    [EachTable(w, LAMBDA t, p : [p EXCEPT !.earlier = IF open THEN p.applied ELSE 0])
        EXCEPT !.boundary = epoch]

\* The log after a plain call and its result.  w is Settled, and w.node is still the node from before.
Logged(w, call, result) ==
    LET op == call.op
        n == w.node
    IN
    IF result.node = Nil THEN [w EXCEPT !.progress = NoProgress(DOMAIN w.log), !.boundary = None]
    ELSE IF result.outcome # "ok" THEN w
    ELSE CASE op = "set" ->
                  IF Given(call.stepDownTs) THEN Bounded(w, TRUE, Max(None, call.stepDownEpoch)) ELSE w
           [] op = "create" ->
                  IF Exists(w.progress[call.table].applied) THEN w ELSE WithNextApplied(w, call.table)
           [] op = "drop" -> Dropped(w, call.table)
           [] op = "write" -> Written(Inherited(w, call.table), call.table, call.ts)
           [] op \in {"publish", "publish_begin"} ->
                  LET assigned == Assigned(w, call.table, call.epoch) IN
                  IF result.node.publishing = Nil THEN Stamped(assigned, call.table) ELSE assigned
           [] op = "publish_finish" -> IF n.publishing = Nil THEN w ELSE Stamped(w, n.publishing.table)
           [] op = "checkpoint" -> IF result.wrote THEN Finished(Begun(w), result.node.last.epoch) ELSE w
           [] op = "checkpoint_begin" -> IF result.node.checkpointing = Nil THEN w ELSE Begun(w)
           [] op = "checkpoint_finish" -> IF result.wrote THEN Finished(w, result.node.last.epoch) ELSE w
           [] op \in {"pickup", "pickup_begin"} ->
                  IF IsLeader(n) \/ n.last.seq = w.shared.seq THEN w ELSE Adopted(w, IsFresh(w))
           [] op = "pickup_defer" -> IF IsLeader(n) \/ n.last.seq = w.shared.seq THEN w ELSE Deferred(w)
           [] op = "pickup_next" -> AdoptedLate(w)
           [] op = "step_up" -> IF IsLeader(n) THEN w ELSE SteppedUp(AdoptedLate(w))
           [] op = "step_down" -> Bounded(w, FALSE, None)
           [] op = "open_leader" -> SteppedUp(Adopted(w, TRUE))
           [] OTHER -> w

\* Credit each part that a call built with the fresh id to the incarnation it was built for.
Credited(w) ==
    LET IsNew(t) == HasPart(w.node, t) /\ Part(w.node, t).id = w.fresh /\ Exists(w.progress[t].applied) IN
    IF w.node = Nil THEN w
    ELSE [w EXCEPT !.log = [t \in DOMAIN w.log |->
             IF IsNew(t) THEN [w.log[t] EXCEPT ![w.progress[t].applied].ids = @ \cup {w.fresh}] ELSE w.log[t]]]

\* Forget the ids that nothing refers to, since they will be given out again.
KeepingIds(log, used) == [t \in DOMAIN log |-> [i \in DOMAIN log[t] |-> [log[t][i] EXCEPT !.ids = @ \cap used]]]
=============================================================================
