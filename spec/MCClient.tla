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
    Mode,       \* "epoch", "legacy", or "mixed", where each start picks either
    Features,   \* what else the client does:
                \*   "demotion"    steps down with no boundary
                \*   "window"      plans a step-down
                \*   "restart"     closes a node at any point, as a crash does
                \*   "abort"       aborts a create
                \*   "eager"       raises a follower's stable values at any point
                \*   "halves"      makes calls between the halves of a checkpoint
                \*   "phases"      makes calls between the phases of a pickup and of a publish
                \*   "no-wait"     drops without waiting for a checkpoint to finish
                \*   "any-order"   gives different tables one epoch, or epochs out of their order of issue
                \*   "slow-start"  opens leaders, and works before it sets the stable values
                \*   "brief"       ends a history at a wrong queue too: in a wide scope, what follows is too much
                \*   "run-on"      goes on after data is wrong, to see the symptoms that follow
    Lapses,     \* the obligations of which a history may break one
    Waived      \* the obligations that even the careful client does not keep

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

\* Nodes differ only in their names, so worlds that are the same but for those count as one.
view ==
    LET seats == [a \in Nodes |-> <<world.nodes[a], world.progress[a], world.boundary[a]>>] IN
    Key(<< [seat \in Range(seats) |-> Cardinality({a \in Nodes : seats[a] = seat})],
           world.shared, world.log, world.top, world.covered, world.led, lapse, broken, ended >>)

-----------------------------------------------------------------------------
\* What the bounds leave.  Epochs are kept in reserve for operations to come, so the client is never
\* stuck for one.
Room(w) ==
    LET ops == UNION {{<<t, i>> : i \in DOMAIN w.log[t]} : t \in DOMAIN w.log}
        waiting == Cardinality({op \in ops : w.log[op[1]][op[2]].epoch = None})
        toCome == MaxOps - Cardinality(ops)
        rows == Cardinality(UNION {RowsAhead(w.log[t], 1) : t \in DOMAIN w.log})
    IN [ops |-> toCome > 0, epoch |-> MaxEpoch - toCome, stableEpoch |-> MaxEpoch - toCome - waiting,
        rows |-> rows < MaxRows, ts |-> 1 + rows]

Has(feature) == feature \in Features
If(condition, calls) == IF condition THEN calls ELSE {}
DropOp == IF Has("no-wait") THEN "drop_no_wait" ELSE "drop"
PublishOp == IF Has("phases") THEN "publish_begin" ELSE "publish"
PickupOp == IF Has("phases") THEN "pickup_begin" ELSE "pickup"
CheckpointOp == IF Has("halves") THEN "checkpoint_begin" ELSE "checkpoint"

\* The epochs for the newest operation on a table.  Those that another table has reached multiply the
\* states, so they are a feature.
NewEpochs(ops, room) ==
    {e \in 2 .. room.epoch :
        Has("any-order") \/ e > ops[Len(ops)].floor \/ \E i \in DOMAIN ops : e <= ops[i].epoch}

\* A new operation or row, or the next one in the log.
TableCalls(w, t, room) ==
    LET n == w.node
        ops == w.log[t]
        p == w.progress[t]
        issues == p.applied = Len(ops) /\ (IsLeader(n) \/ ~w.led)
    IN (IF Exists(p.applied)
        THEN If(IF Aborts(w, t) THEN Has("abort") ELSE p.applied < Len(ops) \/ (issues /\ room.ops),
                {TableCall(DropOp, t)})
             \cup {WriteCall(t, ts) : ts \in (ops[p.applied].rows \ p.rows) \cup If(issues /\ room.rows, {room.ts + 1})}
        \* The length of the queue bounds aborted creates under rules that leave their entries behind.
        ELSE If(p.applied < Len(ops) \/ (issues /\ room.ops /\ Len(n.queue[t]) < MaxOps), {TableCall("create", t)}))
       \cup If(n.publishing = Nil /\ (OwesPublish(p) \/ (p.applied > p.covered /\ n.queue[t] # <<>> /\ InEpochMode(n))),
               {PublishCall(PublishOp, t, e) :
                   e \in IF ops[p.applied].epoch # None THEN {ops[p.applied].epoch} ELSE NewEpochs(ops, room)})

\* The stable values only rise, and never pass the boundary: the engine checks both at the call.
SetCalls(w, room) ==
    LET n == w.node
        epochLimit == IF w.boundary # None THEN Min(w.boundary, room.epoch) ELSE room.stableEpoch
        tsLimit == IF InWindow(n) THEN n.stepDownTs ELSE room.ts
        eager == IsLeader(n) \/ Has("eager") \/ n.stableTs = None
        \* A lazy follower raises its stable epoch only to reuse a name.
        needed == {w.log[t][w.progress[t].applied].epoch : t \in {t \in DOMAIN w.log :
                      /\ w.progress[t].applied > 0 /\ ~Exists(w.progress[t].applied)
                      /\ w.progress[t].applied < Len(w.log[t]) \/ (~w.led /\ room.ops)}}
    IN If(UsesEpochs(w), {SetCall(e, Absent, Absent, Absent) :
                             e \in {e \in n.stableEpoch + 1 .. epochLimit : eager \/ e \in needed}})
       \cup If(eager, {SetCall(Absent, ts, Absent, Absent) : ts \in n.stableTs + 1 .. tsLimit})
       \cup If(Has("window") /\ IsLeader(n) /\ ~InWindow(n),
               {SetCall(Absent, Absent, Max(room.ts, n.stableTs), e) :
                   e \in {Absent} \cup If(InEpochMode(n), n.stableEpoch .. room.epoch)})

RoleCalls(w) ==
    LET n == w.node IN
    (IF IsLeader(n)
     THEN {Call(CheckpointOp)} \cup If(InWindow(n) \/ Has("demotion"), {Call("step_down")})
     ELSE {Call("step_up")} \cup If(n.last.seq # w.shared.seq, {Call(IF IsFresh(w) THEN "pickup" ELSE PickupOp)}))
    \cup Continuations(n)
    \cup If(Has("restart"), {Call("close")})

\* A start is open, pickup and the first set.  No other node can tell them apart from one step.
IsStarting(w) ==
    LET n == w.node IN
    \/ n = Nil
    \/ n.stableTs = None /\ (~Has("slow-start") \/ (w.shared.seq # 0 /\ IsFresh(w) /\ ~IsLeader(n)))

StartCalls(w, first) ==
    LET n == w.node IN
    IF n = Nil THEN {Call("open_follower")} \cup If(Has("slow-start") /\ (w.led \/ first), {Call("open_leader")})
    ELSE IF n.last.seq # w.shared.seq THEN {Call("pickup")}
    ELSE {SetCall(e, Max(1, n.last.ts), Absent, Absent) :
             e \in If(Mode # "legacy", {Max(1, n.last.epoch)}) \cup If(Mode # "epoch", {Absent})}

Calls(w, first) ==
    IF IsStarting(w) THEN StartCalls(w, first)
    ELSE LET room == Room(w)
         IN UNION {TableCalls(w, t, room) : t \in DOMAIN w.log} \cup SetCalls(w, room) \cup RoleCalls(w)

IsBusy(w) == IsStarting(w) \/ w.node.publishing # Nil

\* Who moves.  A start or a half-done publish is finished first, since what other nodes do
\* meanwhile could as well come after; and by convention node 1 leads first.
Movers(owns) ==
    LET busy == {a \in DOMAIN owns : IsBusy(owns[a])} IN
    IF busy # {} THEN {CHOOSE a \in busy : \A b \in busy : a <= b} ELSE IF owns[1].led THEN DOMAIN owns ELSE {1}

\* The calls that break at most one obligation, which is one of the scope's lapses.
Options(own, everyone, first) ==
    LET Option(call) == LET breaches == Breaches(own, everyone, call) IN
                        [call |-> call, breaches |-> breaches, lapses |-> breaches \ Waived]
    IN {option \in {Option(call) : call \in Calls(own, first)} :
           option.lapses \subseteq Lapses /\ Cardinality(option.lapses) <= 1}

-----------------------------------------------------------------------------
Init == /\ world = Start(Nodes, TableNames, Mode = "epoch")
        /\ lapse = "none" /\ broken = {} /\ ended = FALSE /\ mover = 0 /\ step = Nil

Ends(act) == act.dies \/ ((act.spoils \/ (Has("brief") /\ "queue" \in act.broken)) /\ ~Has("run-on"))

\* Node a's act is the next step.  (\E x \in {e} has TLC evaluate e once.)
Make(a, chosen) ==
    \E act \in {chosen} :
        /\ world' = Advance(world, a, act)
        /\ broken' = act.broken /\ ended' = Ends(act)
        /\ mover' = a /\ step' = act.step

Next ==
    /\ ~ended
    /\ \E owns \in {[a \in Nodes |-> Own(world, a)]} : \E everyone \in {Everyone(world)} :
       \E a \in Movers(owns) : \E option \in Options(owns[a], everyone, a = 1) :
          /\ IF option.lapses = {} THEN lapse' = lapse
             ELSE \E name \in option.lapses : lapse \in {"none", name} /\ lapse' = name
          /\ Make(a, Act(owns[a], option.call, Nil, option.breaches))

Spec == Init /\ [][Next]_<<plainView, mover, step>>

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
