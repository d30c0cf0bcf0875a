-------------------------------- MODULE Log --------------------------------
(***************************************************************************)
(* The client's log, and how far a node has come through it.  It is        *)
(* inferred from calls and outcomes alone, so the same definitions serve   *)
(* histories that TLC generates and histories that a user brings.  No rule *)
(* is used here: a wrong engine cannot make the log agree with it.         *)
(*                                                                         *)
(* A call concerns one node, so w is always the world as one node has it:  *)
(*   node, shared   the node, and the newest checkpoint                    *)
(*   fresh       the id that the next call may give to a part              *)
(*   log[t]      the operations on t.  They alternate, so an odd one is a  *)
(*               create and names an incarnation.  Each has                *)
(*                 epoch    None until some node first publishes it        *)
(*                 floor    until then, the top epoch when it was issued   *)
(*                 legacy   it was issued without epochs, and gets none    *)
(*                 private  a create that nobody published or replayed     *)
(*                 ids      the stable parts built for this incarnation    *)
(*                 rows     the rows committed to this incarnation         *)
(*   top         the highest epoch of any operation                        *)
(*   covered[t]  how many operations the newest checkpoint had to hold     *)
(*   progress[t] the node's place among them:                              *)
(*                 applied, published, covered   counts, as above          *)
(*                 rows     the rows that it has written or skipped        *)
(*                 unbuilt  <<create, "follower" or "window">> for the     *)
(*                          uncovered creates that it could not build      *)
(*                 earlier  the count when its window opened               *)
(*                 begun    what its running checkpoint owes by the order  *)
(*                          of issue, and not by epoch; on a follower,     *)
(*                          what its deferred checkpoint covers            *)
(*                 leftover if it still has the table of an aborted create,*)
(*                          the obligation that using it would break       *)
(*   boundary    the step-down epoch that the client gave the node         *)
(*   led         some node has led.  Until then, the log that a cluster    *)
(*               starts with is revealed by the first node to apply it     *)
(*   epochsOnly  the client means every node to run in epoch mode          *)
(*   server      the client is MongoDB's server.  Its epochs and           *)
(*               timestamps are places in one log                          *)
(***************************************************************************)
EXTENDS State, Forms

NoProgress(names) ==
    [t \in names |-> [applied |-> 0, published |-> 0, covered |-> 0, rows |-> {},
                      unbuilt |-> {}, earlier |-> 0, begun |-> 0, leftover |-> ""]]

IsDrop(call) == Plain(call).op = "drop"
Exists(count) == count % 2 = 1
UsesEpochs(w) == w.epochsOnly \/ InEpochMode(w.node)
OwesPublish(p) == p.published < p.applied
HasLeftover(p) == p.leftover # ""
LastOf(indexes) == IF indexes = {} THEN 0 ELSE CHOOSE i \in indexes : \A j \in indexes : j <= i

\* How many of a table's operations are due at an epoch.
DueAt(ops, epoch) == LastOf({i \in DOMAIN ops : ops[i].epoch # None /\ ops[i].epoch <= epoch})

\* How many of them a reader of the newest checkpoint takes it to hold.
Claimed(w, t) == Max(w.covered[t], DueAt(w.log[t], w.shared.epoch))

\* The rows of the incarnations that a node has not yet dropped.
RowsAhead(ops, applied) == UNION {ops[i].rows : i \in Max(1, applied) .. Len(ops)}

\* A node that has done nothing yet skips what its first checkpoint covers.
IsFresh(w) == w.node.last.seq = 0 /\ \A t \in DOMAIN w.log : w.progress[t].applied = 0 /\ ~HasLeftover(w.progress[t])

\* A drop of such a table has nothing to do.
IsGone(w, t) == ~Exists(w.progress[t].applied) /\ ~HasTable(w.node, t)

\* A create is not settled until some node publishes it or writes to its table.
IsUndecided(w, t) ==
    LET i == Len(w.log[t]) IN
    Exists(i) /\ w.log[t][i].epoch = None /\ ~w.log[t][i].legacy /\ w.log[t][i].rows = {} /\ w.covered[t] < i

\* A drop aborts such a create, on whichever node comes first.  A legacy node cancels none.
Aborts(w, t) == IsUndecided(w, t) /\ w.progress[t].applied = Len(w.log[t]) /\ UsesEpochs(w)

IsDeferring(n) == n # Nil /\ n.pickingUp # Nil /\ n.pickingUp.holdsDone = 0

\* The world as it was when the node's deferred checkpoint was the newest.
AsDelivered(w) ==
    [w EXCEPT !.shared = w.node.pickingUp.checkpoint, !.covered = [t \in DOMAIN w.log |-> w.progress[t].begun]]

\* An obligation that a procedure adds.  says completes the sentence "The client ...".
Must(name, says, kept) == [name |-> name, kept |-> kept]

\* What the node has issued on t, leaving out a create of its open window.
Issued(w, t) ==
    LET p == w.progress[t] IN
    IF InWindow(w.node) /\ Exists(p.applied) /\ p.applied > p.earlier THEN p.applied - 1 ELSE p.applied

-----------------------------------------------------------------------------
LOCAL Applied(w, t) ==
    LET n == w.node
        i == w.progress[t].applied + 1
        ops == IF i <= Len(w.log[t]) THEN [w.log[t] EXCEPT ![i].private = FALSE]
               ELSE Append(w.log[t], [epoch |-> None, floor |-> w.top, legacy |-> ~UsesEpochs(w),
                                      private |-> Exists(i) /\ UsesEpochs(w), ids |-> {}, rows |-> {}])
        unbuilt == IF ~Exists(i) \/ i <= w.progress[t].covered THEN {}
                   ELSE IF ~IsLeader(n) THEN {<<i, "follower">>}
                   ELSE IF InWindow(n) THEN {<<i, "window">>} ELSE {}
    IN [w EXCEPT !.log[t] = ops,
                 !.progress[t] = [@ EXCEPT !.applied = i,
                                              !.published = IF UsesEpochs(w) /\ ~ops[i].legacy THEN @ ELSE i,
                                              !.rows = IF Exists(i) THEN @ ELSE @ \ ops[i - 1].rows,
                                              !.unbuilt = @ \cup unbuilt]]

\* The tables whose create a call aborts: by a drop, or by leaving it no way to be published.
Doomed(w, call) ==
    LET n == w.node
        Undecided(Also(_)) == {t \in DOMAIN w.log : IsUndecided(w, t) /\ Also(t)}
    IN CASE IsDrop(call) -> IF Aborts(w, call.table) THEN {call.table} ELSE {}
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
    IF IsDrop(call) THEN "publish-everything"
    ELSE IF call.op # "set" THEN "publish-before-role-change"
    ELSE IF Given(call.stepDownEpoch) THEN "right-side-of-boundary" ELSE "publish-before-stable"

\* Any node's progress once a call has taken creates out of the log.
Outliving(progress, log, call) ==
    [t \in DOMAIN log |->
        LET i == Len(log[t]) IN
        IF progress[t].applied <= i THEN progress[t]
        ELSE [progress[t] EXCEPT !.applied = i, !.published = Min(@, i), !.earlier = Min(@, i),
                                 !.unbuilt = {create \in @ : create[1] <= i}, !.leftover = CauseOfAbort(call)]]

\* The table of an aborted create is used after all, so the create is back in the log.
Revived(w, t) ==
    LET again == Applied([w EXCEPT !.progress[t].leftover = ""], t)
        i == again.progress[t].applied
        placed == IF InWindow(w.node) THEN [again EXCEPT !.progress[t].earlier = i] ELSE again
    IN IF ~HasPart(w.node, t) THEN placed
       ELSE [placed EXCEPT !.log[t][i].ids = @ \cup {Part(w.node, t).id},
                           !.progress[t].unbuilt = {create \in @ : create[1] # i}]

Revives(w, call) ==
    call.op \in {"create", "write", "publish", "publish_begin"} /\ HasLeftover(w.progress[call.table])

\* The world in which a call is judged: with the creates that it aborts gone, and one that it revives back.
Settled(w, call) ==
    LET doomed == Doomed(w, call)
        log == [t \in DOMAIN w.log |-> IF t \in doomed THEN SubSeq(w.log[t], 1, Len(w.log[t]) - 1) ELSE w.log[t]]
    IN IF doomed # {} THEN [w EXCEPT !.log = log, !.progress = Outliving(@, log, call)]
       ELSE IF Revives(w, call) THEN Revived(w, call.table) ELSE w

\* A history may use a table that a node got from a checkpoint, without ever replaying its create.
LOCAL Inherited(w, t) ==
    LET p == w.progress[t] IN
    IF Exists(p.applied) \/ p.covered <= p.applied THEN w
    ELSE [w EXCEPT !.progress[t].applied = p.covered, !.progress[t].published = p.covered]

LOCAL Dropped(w, t) ==
    IF HasLeftover(w.progress[t]) THEN [w EXCEPT !.progress[t].leftover = ""]
    ELSE LET own == Inherited(w, t) IN IF Exists(own.progress[t].applied) THEN Applied(own, t) ELSE own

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
                  IF Exists(w.progress[call.table].applied) THEN w ELSE Applied(w, call.table)
           [] IsDrop(call) -> Dropped(w, call.table)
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
