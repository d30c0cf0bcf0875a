------------------------------ MODULE MCClient ------------------------------
(***************************************************************************)
(* The model's client.  It offers every call that a scope's bounds allow,  *)
(* and makes those that keep its obligations: all of them (careful), or    *)
(* all but one (one lapse).  Bounds limit what it offers, never which      *)
(* states TLC keeps, so no transition is cut off unseen.                   *)
(***************************************************************************)
EXTENDS History

CONSTANTS
    NodeCount, TableCount,
    MaxOps,     \* logged creates and drops.  Terms, restarts and checkpoints have no bound.
    MaxRows,
    MaxEpoch,   \* 1 + MaxOps, and one more for each epoch that no operation need use
    Mode,       \* "epoch", "legacy", "mixed", where each start picks either, or "server", which is epoch
                \* mode as MongoDB's server drives it
    Features,   \* what else the client does: see ClientFeatures
    Lapses,     \* the obligations of which a history may break one
    Waived      \* the obligations that even the careful client does not keep

ASSUME Features \subseteq KnownFeatures

VARIABLES
    world,
    lapse,      \* "none", or the obligation that this history has broken
    broken,     \* the promises that the last step broke
    ended,      \* the last step killed the server, or left wrong data behind.  What follows a death
                \* is what follows a close, and what follows wrong data is only its echo.
    mover, step \* the last step and its node, for the harness.  The view hides them, so no property may read them.

Nodes == 1 .. NodeCount
TableNames == 1 .. TableCount

plainView == <<world, lapse, broken, ended>>
vars == <<plainView, mover, step>>

\* Nodes differ only in their names, so worlds that are the same but for those count as one.
Nameless(w) ==
    LET seats == [a \in Nodes |-> <<w.nodes[a], w.progress[a], w.boundary[a]>>] IN
    << [seat \in Range(seats) |-> Cardinality({a \in Nodes : seats[a] = seat})],
       w.shared, w.log, w.top, w.covered, w.led >>

view == <<Nameless(world), lapse, broken, ended>>

Has(feature) == feature \in Features
If(condition, calls) == IF condition THEN calls ELSE {}

-----------------------------------------------------------------------------
(***************************************************************************)
(* A room is what the bounds leave to a node:                              *)
(*   ops           whether the log may grow                                *)
(*   unused        the names that the server may give to a table           *)
(*   epochs        for a publish or a boundary                             *)
(*   stableEpochs  for a stable epoch outside a window                     *)
(*   timestamps    for a stable timestamp                                  *)
(*   commits       for a new row                                           *)
(*   boundaries    for a boundary's timestamp                              *)
(***************************************************************************)
LoggedRows(w) == UNION {RowsAhead(w.log[t], 1) : t \in DOMAIN w.log}

\* Epochs are kept in reserve for operations to come, so the client is never stuck for one.
LOCAL ClientRoom(w) ==
    LET ops == UNION {{<<t, i>> : i \in DOMAIN w.log[t]} : t \in DOMAIN w.log}
        waiting == Cardinality({op \in ops : w.log[op[1]][op[2]].epoch = None})
        toCome == MaxOps - Cardinality(ops)
        rows == Cardinality(LoggedRows(w))
    IN [ops |-> toCome > 0, unused |-> {t \in DOMAIN w.log : w.log[t] = <<>>},
        epochs |-> 1 .. MaxEpoch - toCome, stableEpochs |-> 1 .. MaxEpoch - toCome - waiting,
        timestamps |-> 1 .. 1 + rows, commits |-> If(rows < MaxRows, {2 + rows}), boundaries |-> {1 + rows}]

\* The server gives the next place in its log to an operation or a row, and so keeps none in reserve.
LOCAL ServerRoom(w) ==
    LET tip == LastOf(LoggedRows(w) \cup {w.top, w.shared.ts, w.node.stableTs, w.boundary})
        next == Min(tip + 1, MaxEpoch)
        awaited == \E t \in DOMAIN w.log : \E op \in Range(w.log[t]) : op.epoch = None
    IN [ClientRoom(w) EXCEPT !.epochs = 1 .. next, !.timestamps = 1 .. tip,
                             !.commits = If(@ # {} /\ tip < MaxEpoch, {next}),
                             !.boundaries = {tip} \cup If(awaited, {next})]

Room(w) == IF w.server THEN ServerRoom(w) ELSE ClientRoom(w)

DropOp == IF Has("no-wait") THEN "drop_no_wait" ELSE "drop"
PublishOp == IF Has("phases") THEN "publish_begin" ELSE "publish"
PickupOp == IF Has("phases") THEN "pickup_begin" ELSE "pickup"
CheckpointOp == IF Has("halves") THEN "checkpoint_begin" ELSE "checkpoint"

\* The epochs for the newest operation on a table.  Those that another table has reached multiply the
\* states, so they are a feature.
NewEpochs(ops, room) ==
    {e \in room.epochs \ {1} :
        Has("any-order") \/ e > ops[Len(ops)].floor \/ \E i \in DOMAIN ops : e <= ops[i].epoch}

PublishCalls(w, t, room) ==
    LET ops == w.log[t]
        p == w.progress[t]
    IN If(w.node.publishing = Nil
              /\ (OwesPublish(p) \/ (p.applied > p.covered /\ w.node.queue[t] # <<>> /\ InEpochMode(w.node))),
          {PublishCall(PublishOp, t, e) :
              e \in IF ops[p.applied].epoch # None THEN {ops[p.applied].epoch} ELSE NewEpochs(ops, room)})

\* The server gives each table a new name, writes to it once it is published, and drops it once a
\* checkpoint has all of it.
MayIssue(w, t, op, room) ==
    LET ops == w.log[t] IN
    w.server => CASE op = "create" -> t \in room.unused
                  [] op = "write" -> ~OwesPublish(w.progress[t])
                  [] op = "drop" -> w.covered[t] = Len(ops) /\ \A row \in RowsAhead(ops, 1) : row <= w.shared.ts

\* A new operation or row, or the next one in the log.
LogCalls(w, t, room) ==
    LET n == w.node
        ops == w.log[t]
        p == w.progress[t]
        Issues(op) == p.applied = Len(ops) /\ (IsLeader(n) \/ ~w.led) /\ MayIssue(w, t, op, room)
    IN (IF Exists(p.applied)
        THEN If(IF Aborts(w, t) THEN Has("abort") ELSE p.applied < Len(ops) \/ (Issues("drop") /\ room.ops),
                {TableCall(DropOp, t)})
             \cup {WriteCall(t, ts) :
                      ts \in (ops[p.applied].rows \ p.rows) \cup If(Issues("write"), room.commits)}
        \* The length of the queue bounds aborted creates under rules that leave their entries behind.
        ELSE If(p.applied < Len(ops) \/ (Issues("create") /\ room.ops /\ Len(n.queue[t]) < MaxOps),
                {TableCall("create", t)}))
       \cup PublishCalls(w, t, room)

\* The table of an aborted create is dropped, or else published in a lapse.
LeftoverCalls(w, t, room, RoomOf(_)) ==
    LET p == w.progress[t] IN
    {TableCall(DropOp, t)}
    \cup If(p.leftover \in Lapses \cup Waived \cup DroppedObligations /\ (p.applied < Len(w.log[t]) \/ room.ops),
            LET again == Revived(w, t) IN PublishCalls(again, t, RoomOf(again)))

TableCalls(w, t, room, RoomOf(_)) ==
    (IF HasLeftover(w.progress[t]) THEN LeftoverCalls(w, t, room, RoomOf) ELSE LogCalls(w, t, room))
    \cup If(Has("handles") /\ HasTable(w.node, t), {TableCall(op, t) : op \in {"sweep", "verify", "evict"}})

\* The stable values only rise, and never pass the boundary: the engine checks both at the call.
LOCAL StableTimestamps(n, room) == {ts \in room.timestamps : ts >= n.stableTs /\ (InWindow(n) => ts <= n.stepDownTs)}

SetCalls(w, room) ==
    LET n == w.node
        epochs == IF w.boundary # None THEN {e \in room.epochs : e <= w.boundary} ELSE room.stableEpochs
        eager == IsLeader(n) \/ Has("eager") \/ n.stableTs = None
        \* A lazy follower raises its stable epoch only to reuse a name.
        needed == {w.log[t][w.progress[t].applied].epoch : t \in {t \in DOMAIN w.log :
                      /\ w.progress[t].applied > 0 /\ ~Exists(w.progress[t].applied)
                      /\ w.progress[t].applied < Len(w.log[t]) \/ (~w.led /\ room.ops)}}
    IN If(UsesEpochs(w), {SetCall(e, Absent, Absent, Absent) :
                             e \in {e \in epochs : e > n.stableEpoch /\ (eager \/ e \in needed)}})
       \cup If(eager, {SetCall(Absent, ts, Absent, Absent) : ts \in StableTimestamps(n, room) \ {n.stableTs}})
       \cup If(Has("window") /\ IsLeader(n) /\ ~InWindow(n),
               {SetCall(Absent, Absent, Max(ts, n.stableTs), e) :
                   ts \in room.boundaries,
                   e \in {Absent} \cup If(InEpochMode(n), {e \in room.epochs : e >= n.stableEpoch})})

\* The server's stable epoch follows its stable timestamp, and so does its boundary.
ServerSetCalls(w, room) ==
    LET n == w.node IN
    If(IsLeader(n) \/ Has("eager"),
       {SetCall(x, x, Absent, Absent) : x \in {x \in StableTimestamps(n, room) : x > n.stableEpoch}})
    \cup If(Has("window") /\ IsLeader(n) /\ ~InWindow(n), {SetCall(Absent, Absent, x, x) : x \in room.boundaries})

PickupCalls(w) ==
    IF IsFresh(w) THEN {Call("pickup")}
    ELSE {Call(PickupOp)} \cup If(Has("deferred"), {Call("pickup_defer")})
         \cup If(Has("strict") /\ w.epochsOnly, {Call("pickup_strict")})

RoleCalls(w) ==
    LET n == w.node IN
    (IF IsLeader(n)
     THEN {Call(CheckpointOp)} \cup If(InWindow(n) \/ Has("demotion"), {Call("step_down")})
     ELSE {Call("step_up")}
          \cup If(Has("no-wait") /\ \E t \in DOMAIN w.log : HasLeftover(w.progress[t]), {Call("step_up_drop")})
          \cup If(n.last.seq # w.shared.seq, PickupCalls(w)))
    \cup Continuations(n)
    \cup If(Has("restart"), {Call("close")})

\* A failure leaves nothing behind, so it can come any number of times.  Under rules that leave an entry,
\* the length of the queue bounds it.
FailingCalls(w, calls) ==
    LET forms == [create |-> "create_fail", drop |-> "drop_fail", drop_no_wait |-> "drop_fail",
                  pickup |-> "pickup_fail", pickup_begin |-> "pickup_fail",
                  checkpoint |-> "checkpoint_fail", checkpoint_begin |-> "checkpoint_fail"]
    IN If(Has("failures") /\ \A t \in DOMAIN w.log : Len(w.node.queue[t]) <= MaxOps,
          {[call EXCEPT !.op = forms[@]] : call \in {call \in calls : call.op \in DOMAIN forms}})

\* A start is open, pickup and the first set.  No other node can tell them apart from one step.
IsStarting(w) ==
    LET n == w.node IN
    \/ n = Nil
    \/ n.stableTs = None /\ (~Has("slow-start") \/ (w.shared.seq # 0 /\ IsFresh(w) /\ ~IsLeader(n)))

StartCalls(w, first) ==
    LET n == w.node IN
    IF n = Nil THEN {Call("open_follower")} \cup If(Has("slow-start") /\ (w.led \/ first), {Call("open_leader")})
    ELSE IF n.last.seq # w.shared.seq THEN {Call("pickup")}
    \* The server starts at epoch 1, whatever its checkpoint's.
    ELSE IF w.server THEN {SetCall(1, Max(1, n.last.ts), Absent, Absent)}
    ELSE {SetCall(e, Max(1, n.last.ts), Absent, Absent) :
             e \in If(Mode # "legacy", {Max(1, n.last.epoch)}) \cup If(Mode # "epoch", {Absent})}

CallsWithin(w, first, RoomOf(_)) ==
    IF IsStarting(w) THEN StartCalls(w, first)
    ELSE LET room == RoomOf(w)
             calls == UNION {TableCalls(w, t, room, RoomOf) : t \in DOMAIN w.log} \cup RoleCalls(w)
                      \cup IF w.server THEN ServerSetCalls(w, room) ELSE SetCalls(w, room)
         IN calls \cup FailingCalls(w, calls)

Calls(w, first) == CallsWithin(w, first, Room)

IsBusy(w) == IsStarting(w) \/ w.node.publishing # Nil

\* Who moves.  A start or a half-done publish is finished first, since what other nodes do
\* meanwhile could as well come after; and by convention node 1 leads first.
Movers(owns) ==
    LET busy == {a \in DOMAIN owns : IsBusy(owns[a])} IN
    IF busy # {} THEN {CHOOSE a \in busy : \A b \in busy : a <= b} ELSE IF owns[1].led THEN DOMAIN owns ELSE {1}

\* Without the feature, only a leader's drop aborts a create, and only one that no other node has seen.
\* To abort it otherwise is then the start of the lapse that would publish it.
Beginnings(w, call) ==
    If(~Has("leftover") /\ \E t \in Doomed(w, Plain(call)) :
           ~(IsDrop(call) /\ IsLeader(w.node) /\ w.log[t][Len(w.log[t])].private),
       {CauseOfAbort(call)} \ DroppedObligations)

\* The calls that break at most one obligation, which is one of the scope's lapses.
OptionsAmong(own, everyone, calls) ==
    LET Option(call) == LET breaches == Breaches(own, everyone, call) IN
                        [call |-> call, breaches |-> breaches, lapses |-> (breaches \cup Beginnings(own, call)) \ Waived]
    IN {option \in {Option(call) : call \in calls} :
           option.lapses \subseteq Lapses /\ Cardinality(option.lapses) <= 1}

Options(own, everyone, first) == OptionsAmong(own, everyone, Calls(own, first))

-----------------------------------------------------------------------------
FirstWorld ==
    IF Mode = "server" THEN ForTheServer(Start(Nodes, TableNames, TRUE)) ELSE Start(Nodes, TableNames, Mode = "epoch")

StartsAt(w) == world = w /\ lapse = "none" /\ broken = {} /\ ended = FALSE /\ mover = 0 /\ step = Nil
Init == StartsAt(FirstWorld)

\* A history may break one obligation, any number of times.
FitsLapse(lapseSoFar, option) == lapseSoFar = "none" \/ option.lapses \subseteq {lapseSoFar}
LapseAfter(lapseSoFar, option) == IF option.lapses = {} THEN lapseSoFar ELSE CHOOSE name \in option.lapses : TRUE

Ends(act) == act.dies \/ ((act.spoils \/ (Has("brief") /\ "queue" \in act.broken)) /\ ~Has("run-on"))

\* Node a's act is the next step.  (\E x \in {e} has TLC evaluate e once.)
Make(a, chosen) ==
    \E act \in {chosen} :
        /\ world' = Advance(world, a, act)
        /\ broken' = act.broken /\ ended' = Ends(act)
        /\ mover' = a /\ step' = act.step

NextAmong(OptionsOf(_, _, _)) ==
    /\ ~ended
    /\ \E owns \in {[a \in Nodes |-> NodeView(world, a)]} : \E everyone \in {Everyone(world)} :
       \E a \in Movers(owns) : \E option \in OptionsOf(owns[a], everyone, a = 1) :
          /\ FitsLapse(lapse, option) /\ lapse' = LapseAfter(lapse, option)
          /\ Make(a, Act(owns[a], option.call, Nil, option.breaches))

Next == NextAmong(LAMBDA own, everyone, first : Options(own, everyone, first))

Spec == Init /\ [][Next]_vars

\* The promises as invariants, for stock TLC.  The harness reads every flaw from step instead,
\* because TLC stops at the first violation.
Keeps(promise) == lapse = "none" => promise \notin broken
KeepsCoverage == Keeps("coverage")
KeepsRows == Keeps("rows")
KeepsRecovery == Keeps("recovery")
KeepsQueue == Keeps("queue")
KeepsEpochOrder == Keeps("epoch-order")
KeepsBoundary == Keeps("boundary")
KeepsBinding == Keeps("binding")
KeepsNoFailure == Keeps("no-failure")
KeepsEffect == Keeps("effect")
KeepsLocks == Keeps("locks")
=============================================================================
