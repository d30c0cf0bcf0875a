------------------------------- MODULE Engine -------------------------------
(***************************************************************************)
(* One node, as a pure function.  Step(n, newest, call) is what the call   *)
(* does to node n when newest is the newest shared checkpoint:             *)
(*   node      the node afterwards; Nil if it closed or panicked           *)
(*   outcome   "ok", "EINVAL", "ENOENT", "EBUSY", "panic" or "blocked"     *)
(*   guard     the guard or lock that decided it, or ""                    *)
(*   wrote     whether node.last is a new shared checkpoint                *)
(* This module only orders the rules.  It has no bounds and no client.     *)
(***************************************************************************)
EXTENDS Rules

\* Stands in until a leader has written one, so that no rule need ask whether there is any.
EmptyCheckpoint(names) ==
    [seq |-> 0, ts |-> None, epoch |-> None, tables |-> [t \in names |-> Nil], ext |-> CheckpointExt(Nil)]

\* A node keeps nothing across a restart, its stable epoch included: all else comes from a pickup.
LOCAL EmptyNode(names) ==
    [role |-> "follower", stableEpoch |-> None, stableTs |-> None, durableTs |-> None,
     stepDownTs |-> None, stepDownEpoch |-> None, last |-> EmptyCheckpoint(names), modified |-> FALSE,
     tables |-> [t \in names |-> Nil], queue |-> [t \in names |-> <<>>],
     checkpointing |-> Nil, pickingUp |-> Nil, publishing |-> Nil, ext |-> NodeExt]

LOCAL Result(n, outcome, guard) == [node |-> n, outcome |-> outcome, guard |-> guard, wrote |-> FALSE]
LOCAL Ok(n) == Result(n, "ok", "")

\* The first guard that fires decides; the effect is evaluated only if none does.
LOCAL Try(n, call, guards, effect) ==
    LET fired == SelectSeq(guards, LAMBDA guard : guard.fires) IN
    IF fired = <<>> THEN Ok(effect)
    ELSE IF fired[1].result = "panic" THEN Result(Nil, "panic", fired[1].name)
    ELSE Result(RefusalEffect(n, call, fired[1].name), fired[1].result, fired[1].name)

\* A call of several parts stops at the first that fails, and keeps what the earlier ones did.
LOCAL Then(result, Rest(_)) == IF result.outcome = "ok" THEN Rest(result.node) ELSE result

\* The half-done call in this field is over, whether it succeeded or was refused.
LOCAL Ended(result, field) == IF result.node = Nil THEN result ELSE [result EXCEPT !.node[field] = Nil]

\* Run the phases of holds from .. to, until one fails.
LOCAL RunHolds(n, holds, from, to, Phase(_, _)) ==
    LET RECURSIVE From(_, _, _)
        From(result, hold, i) ==
            IF result.outcome # "ok" \/ hold > to THEN result
            ELSE IF i > Len(holds[hold].phases) THEN From(result, hold + 1, 1)
            ELSE From(Phase(result.node, holds[hold].phases[i]), hold, i + 1)
    IN From(Ok(n), from, 1)

-----------------------------------------------------------------------------
\* Every entry is asked before any is stamped, so a refused publish leaves none with an epoch.
LOCAL AllEntryGuards(n) ==
    LET q == n.queue[n.publishing.table]
        RECURSIVE From(_)
        From(i) == IF i > Len(q) THEN <<>>
                   ELSE IF IsPublished(q[i]) THEN From(i + 1)
                   ELSE EntryGuards(n, n.publishing, q[i]) \o From(i + 1)
    IN From(1)

\* The check copies the last checkpoint's epoch, and the stamp judges by that copy. If a pickup can fall
\* between the two, the copy is out of date: that is the race that the locks must close.
LOCAL PublishPhase(n, call, phase) ==
    CASE phase = "check" -> Try(n, call, CheckGuards(n, n.publishing), [n EXCEPT !.publishing.floor = n.last.epoch])
      [] phase = "stamp" ->
             Try(n, call, StampGuards(n, n.publishing) \o AllEntryGuards(n), StampEffect(n, n.publishing))

\* A whole publish and one in pieces take the same path, so the two cannot drift apart.
LOCAL RunPublish(n, call, from, to) ==
    LET result == RunHolds(n, PublishHolds, from, to, LAMBDA m, phase : PublishPhase(m, call, phase))
    IN IF result.outcome = "ok" /\ to < Len(PublishHolds) THEN result ELSE Ended(result, "publishing")

LOCAL StartPublish(n, call, holds) ==
    RunPublish([n EXCEPT !.publishing = [table |-> call.table, epoch |-> call.epoch, floor |-> None]], call, 1, holds)

-----------------------------------------------------------------------------
\* One id serves all the tables that a call builds, so only those of a hand-made checkpoint number
\* files.  Its pickup is given no id.
LOCAL AllMergeGuards(n, K, call) ==
    IF call.supplied THEN MergeGuards(n, K) \o FileIdGuards(n, K) ELSE MergeGuards(n, K)

\* Each phase works on the checkpoint that the pickup began with, though a newer one may be out.
LOCAL PickupPhase(n, call, phase) ==
    LET K == n.pickingUp.checkpoint IN
    CASE phase = "merge" -> Try(n, call, AllMergeGuards(n, K, call), MergeEffect(n, K))
      [] phase = "record" -> Try(n, call, RecordGuards(n, K), RecordEffect(n, K))
      [] phase = "prune" -> Ok(PruneEffect(n, K))

LOCAL RunPickup(n, call, to) ==
    LET result == RunHolds(n, PickupHolds, n.pickingUp.holdsDone + 1, to,
                           LAMBDA m, phase : PickupPhase(m, call, phase))
    IN IF result.outcome = "ok" /\ to < Len(PickupHolds)
       THEN [result EXCEPT !.node.pickingUp.holdsDone = to] ELSE Ended(result, "pickingUp")

\* A leader has nothing to adopt, and to adopt a checkpoint twice would prune entries that were queued
\* since.
LOCAL HasNothingToAdopt(n, K) == IsLeader(n) \/ K.seq = n.last.seq

LOCAL StartPickup(n, K, call, holds) ==
    IF HasNothingToAdopt(n, K) THEN Ok(n)
    ELSE Then(Try(n, call, PickupGuards(n, K), [n EXCEPT !.pickingUp = [checkpoint |-> K, holdsDone |-> 0]]),
              LAMBDA m : RunPickup(m, call, holds))

-----------------------------------------------------------------------------
\* Only a leader writes to shared storage. On a follower the call succeeds and does nothing.
LOCAL Begin(n, call) ==
    IF ~IsLeader(n) \/ SkipsCheckpoint(n) THEN Ok(n) ELSE Try(n, call, BeginGuards(n), BeginEffect(n))

\* The checkpoint is numbered after the newest, and not after the node's own last one: the store takes
\* whatever comes, even from a leader that is behind.
LOCAL Finish(n, newest, call) ==
    IF n.checkpointing = Nil THEN Ok(n)
    ELSE LET result == Try(n, call, FinishGuards(n, newest), FinishEffect(n, newest.seq + 1))
         IN Ended([result EXCEPT !.wrote = (result.outcome = "ok")], "checkpointing")

LOCAL StepUp(n, newest, call) ==
    IF IsLeader(n) THEN Ok(n)
    ELSE Then(IF n.pickingUp = Nil THEN Ok(n)
              ELSE IF AdoptsDeferred(n) THEN RunPickup(n, call, Len(PickupHolds))
              ELSE Ended(Ok(n), "pickingUp"),
              LAMBDA m : Try(m, call, StepUpGuards(m, newest), StepUpEffect(m, call)))

\* A drop inside a checkpoint may cancel an entry that Begin counted.
LOCAL WithQueuedCountCapped(n, t) ==
    IF n.checkpointing = Nil THEN n ELSE [n EXCEPT !.checkpointing.queued[t] = Min(@, Len(n.queue[t]))]

LOCAL Dispatch(n, newest, call) ==
    LET op == call.op IN
    CASE op = "set" -> Try(n, call, SetGuards(n, call), SetEffect(n, call))
      [] op = "create" -> Try(n, call, CreateGuards(n, call), CreateEffect(n, call))
      [] op = "drop" ->
             Try(n, call, DropGuards(n, call), WithQueuedCountCapped(DropEffect(n, call), call.table))
      [] op = "write" -> Try(n, call, WriteGuards(n, call), WriteEffect(n, call))
      [] op = "publish" -> StartPublish(n, call, Len(PublishHolds))
      [] op = "publish_begin" -> StartPublish(n, call, 1)
      [] op = "publish_finish" -> RunPublish(n, call, 2, Len(PublishHolds))
      [] op = "checkpoint" -> Then(Begin(n, call), LAMBDA m : Finish(m, newest, call))
      [] op = "checkpoint_begin" -> Begin(n, call)
      [] op = "checkpoint_finish" -> Finish(n, newest, call)
      [] op = "pickup" -> StartPickup(n, newest, call, Len(PickupHolds))
      [] op = "pickup_begin" -> StartPickup(n, newest, call, 1)
      [] op = "pickup_next" -> RunPickup(n, call, n.pickingUp.holdsDone + 1)
      [] op = "step_up" -> StepUp(n, newest, call)
      [] op = "step_down" -> IF IsLeader(n) THEN Try(n, call, StepDownGuards(n), StepDownEffect(n)) ELSE Ok(n)
      [] op = "sweep" -> Ok(SweepEffect(n, call))
      [] op = "verify" -> Try(n, call, VerifyGuards(n, call), VerifyEffect(n, call))
      [] op = "evict" -> Ok(EvictEffect(n, call))

\* A call fails midway only if its guards let it start, and it has work to do.
LOCAL Fail(n, newest, call) ==
    LET Failed(m, guards) ==
            Then(Try(m, call, guards, m),
                 LAMBDA same : LET left == FailureEffect(m, newest, call)
                               IN Try(left, call, FailureGuards(m, call), left))
    IN CASE call.op = "create" -> IF HasTable(n, call.table) THEN Ok(n) ELSE Failed(n, CreateGuards(n, call))
         [] call.op = "drop" -> Failed(n, DropGuards(n, call))
         [] call.op = "pickup" ->
                IF HasNothingToAdopt(n, newest) THEN Ok(n)
                ELSE Failed(n, PickupGuards(n, newest) \o AllMergeGuards(n, newest, call))
         [] call.op = "checkpoint" ->
                Then(Begin(n, call), LAMBDA m :
                    IF m.checkpointing = Nil THEN Ok(m)
                    ELSE Ended(Failed(m, FinishGuards(m, newest)), "checkpointing"))

LOCAL DispatchWithOption(n, newest, call) ==
    CASE call.option = "defer" -> StartPickup(n, newest, call, 0)
      [] call.option = "strict" /\ ~HasNothingToAdopt(n, newest) ->
             Then(Try(n, call, PickupGuards(n, newest) \o StrictGuards(n, newest), n),
                  LAMBDA m : Dispatch(m, newest, call))
      [] call.option = "precise" /\ IsLeader(n) ->
             Then(Try(n, call, PreciseGuards(n), n), LAMBDA m : Dispatch(m, newest, call))
      [] call.option = "drop" /\ ~IsLeader(n) ->
             Then(Try(n, call, OverlapGuards(n), n), LAMBDA m : Dispatch(m, newest, call))
      [] call.option = "fail" -> Fail(n, newest, call)
      [] OTHER -> Dispatch(n, newest, call)

\* Going on with a call that is already over does nothing, so a history written for one
\* grouping of the phases also runs under another.
LOCAL IsOver(n, op) ==
    \/ op = "checkpoint_finish" /\ n.checkpointing = Nil
    \/ op = "pickup_next" /\ n.pickingUp = Nil
    \/ op = "publish_finish" /\ n.publishing = Nil

\* A call that waits for a lock changes nothing, and the client makes it again later. So no state holds
\* a waiting thread, and the order in which waiters wake is left open.
LOCAL Locked(n, newest, call) ==
    LET waits == LocksNeeded(n, call) \cap LocksKept(n) IN
    IF "checkpoint" \in waits /\ call.option # "no_wait" THEN Result(n, "blocked", "checkpoint-lock")
    ELSE IF "schema" \in waits THEN Result(n, "blocked", "schema-lock")
    ELSE DispatchWithOption(n, newest, call)

\* A deferred pickup is an op of its own to the client, which must come back to finish it.  To the rules
\* it is a pickup, and takes a pickup's locks.
LOCAL AsRulesSeeIt(call) ==
    IF call.op = "pickup_defer" THEN [call EXCEPT !.op = "pickup", !.option = "defer"] ELSE call

Step(n, newest, call) ==
    IF call.op = "close" THEN Ok(Nil)
    ELSE IF call.op = "open_follower" THEN Ok(EmptyNode(Names(newest)))
    ELSE IF call.op = "open_leader"
    THEN Then(StartPickup(EmptyNode(Names(newest)), newest, call, Len(PickupHolds)),
              LAMBDA m : StepUp(m, newest, call))
    ELSE IF IsOver(n, call.op) THEN Ok(n)
    ELSE Locked(n, newest, AsRulesSeeIt(call))
=============================================================================
