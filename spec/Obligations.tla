---------------------------- MODULE Obligations ----------------------------
(***************************************************************************)
(* What the client must do, and the engine does not check at the call.     *)
(* Each obligation is one predicate over the world before a node makes a   *)
(* call.  Breaches both filters the calls of the model's client and judges *)
(* the calls of a given history.  A few also ask about everyone: the set   *)
(* of what the client knows of each open node (see Summary).               *)
(*                                                                         *)
(* Those marked as found are not in WiredTiger's docs, reviews or tests:   *)
(* each avoids a hole that TLC found, and spec/findings holds its history. *)
(***************************************************************************)
EXTENDS Procedure

LOCAL Known(name, says) == [name |-> name, found |-> FALSE, says |-> says]
LOCAL Found(name, says) == [name |-> name, found |-> TRUE, says |-> says]

\* Each completes the sentence "The client ...".
ObligationList == <<
    Known("follow-the-log",
          "applies each table's operations and rows in the log's order and at the log's epochs, and adds to the "
          \o "log only at a leader"),
    Known("one-leader", "runs one leader at a time"),
    Known("rising-epochs",
          "gives a new operation an epoch above every checkpoint's, and every earlier operation's on that name"),
    Known("apply-before-adopting",
          "delivers a checkpoint to a running node only once the node has applied and published all that it "
          \o "covers"),
    Known("catch-up-before-leading",
          "has a node adopt the newest checkpoint, and in epoch mode apply the rest of the log, before it steps "
          \o "up"),
    Known("epochs-first",
          "in epoch mode, sets the stable epoch after each start, before any create, drop or checkpoint"),
    Known("publish-everything",
          "publishes each logged operation on each node before the next operation on that name, unless it aborts "
          \o "that create on every node"),
    Known("publish-before-stable",
          "raises a stable epoch only past publishes that the node has finished with, repeats included"),
    Known("write-before-stable", "raises a stable timestamp only past rows that the node has written"),
    Known("cover-before-stable-rows",
          "lets a checkpoint's timestamp reach a table's rows only if its epoch covers the create"),
    Known("lead-from-the-checkpoint",
          "on a leader, sets no stable value below the last checkpoint's and reaches both before it "
          \o "checkpoints; with rows, never checkpoints without a stable timestamp"),
    Known("no-early-name-reuse",
          "in epoch mode, reuses a name on a leader only once its stable epoch has reached the drop's"),
    Known("no-checkpoint-inside-lifetime",
          "never checkpoints between the create and the drop of a table that the node created and dropped as a "
          \o "follower"),
    Known("boundary-has-epoch", "in epoch mode, gives the boundary an epoch with its timestamp"),
    Known("right-side-of-boundary",
          "gives operations from before the window epochs at or below the boundary, and later ones epochs above "
          \o "it"),
    Known("checkpoint-before-step-down",
          "raises both stable values to the boundary and checkpoints there before a step-down; with no "
          \o "boundary, checkpoints its rows first"),
    Known("publish-before-role-change",
          "carries no unpublished operation across a role change, but for a create that it then aborts"),
    Known("no-drop-inside-step-up", "lets no drop overlap a step-up"),
    Found("restart-if-built-twice",
          "restarts a former leader instead of delivering it a checkpoint in which another leader built a table "
          \o "that it had built too"),
    Found("drop-aborted-before-adopting",
          "has a former leader drop the table of an aborted create before it adopts a checkpoint that has an "
          \o "earlier table of that name"),
    Found("epoch-before-boundary", "in epoch mode, sets a leader's stable epoch before it plans a step-down"),
    Found("no-early-name-reuse-on-follower",
          "in epoch mode, reuses a name on a follower too only once its stable epoch has reached the drop's"),
    Found("no-checkpoint-inside-window-lifetime",
          "never checkpoints between the create and the drop of a table that the node created in a window and "
          \o "dropped before it led again"),
    Found("legacy-drop-after-checkpoint",
          "in legacy mode, applies a drop on a follower only once a checkpoint covers it"),
    Found("legacy-checkpoint-before-step-down",
          "in legacy mode, steps down only when its last checkpoint covers all that it issued, window creates "
          \o "aside"),
    Found("legacy-replay-before-boundary",
          "in legacy mode, has a new leader replay the rest of the log before it plans a step-down") >>

\* All that an obligation may know of another node. The less it is, the more steps are alike.
Summary(n, progress, boundary) ==
    [role |-> n.role, stableEpoch |-> n.stableEpoch, stableTs |-> n.stableTs,
     boundary |-> boundary, earlier |-> [t \in DOMAIN progress |-> progress[t].earlier]]

LOCAL AllTables(w, Holds(_, _)) == \A t \in DOMAIN w.log : Holds(w.log[t], w.progress[t])
LOCAL HasWritten(ops, p, ts) == \A row \in RowsAhead(ops, p.applied) : row <= ts => row \in p.rows
LOCAL HasReplayed(ops, p) == p.applied = Len(ops) /\ HasWritten(ops, p, Unpublished)
LOCAL MayLog(w) == IsLeader(w.node) \/ ~w.led

\* The operation that a publish is about, and whether the publish is the one that gives it its epoch.
LOCAL Subject(w, call) == w.log[call.table][w.progress[call.table].applied]
LOCAL IsFirstPublish(w, call) == w.progress[call.table].applied > 0 /\ Subject(w, call).epoch = None
LOCAL IsNewRow(w, call) == w.progress[call.table].applied > 0 /\ call.ts \notin Subject(w, call).rows

-----------------------------------------------------------------------------
\* Every node must reach the same tables from the same log, whenever it starts. One that skipped an
\* operation, or gave it an epoch of its own, would write a checkpoint that the others take for
\* something else.
FollowTheLog(w, call) ==
    LET ops == w.log[call.table]
        p == w.progress[call.table]
    IN CASE call.op = "create" -> ~Exists(p.applied) /\ (p.applied < Len(ops) \/ MayLog(w))
         [] call.op = "drop" -> /\ Exists(p.applied) /\ ops[p.applied].rows \subseteq p.rows
                            /\ p.applied < Len(ops) \/ MayLog(w)
         [] call.op = "write" -> /\ Exists(p.applied)
                                 /\ IsNewRow(w, call) => p.applied = Len(ops) /\ MayLog(w)
         [] OTHER -> p.applied > 0 /\ ~ops[p.applied].legacy /\ ops[p.applied].epoch \in {None, call.epoch}

\* Nothing fences a checkpoint. A second leader builds on its own last one, and so writes over the first
\* leader's tables.
OneLeader(everyone) == \A other \in everyone : ~IsLeader(other)

\* A checkpoint claims every operation at or below its epoch, those published later too. A node that
\* starts from it skips such an operation for good, and a follower that has not adopted it cannot know
\* to refuse. Nothing orders the operations on different tables.
RisingEpochs(w, call) ==
    IsFirstPublish(w, call) =>
        /\ call.epoch > w.shared.epoch
        /\ \A i \in DOMAIN w.log[call.table] : call.epoch > w.log[call.table][i].epoch

\* Merge learns from the queue which incarnation of a name the node has. A node that is behind on a drop
\* and a recreate binds its old table to the new rows. A node that has done nothing yet is not behind:
\* it skips what the checkpoint covers.
ApplyBeforeAdopting(w) ==
    IsFresh(w) \/ \A t \in DOMAIN w.log : /\ w.progress[t].published >= Claimed(w, t)
                                             /\ HasWritten(w.log[t], w.progress[t], w.shared.ts)

\* A leader's checkpoint is its own last one with its own queue drained into it. What a newer checkpoint
\* or the rest of the log has is then missing from every checkpoint to come.
CatchUpBeforeLeading(w, call) ==
    IF call.op = "open_leader"
    THEN w.epochsOnly => \A t \in DOMAIN w.log : /\ Claimed(w, t) = Len(w.log[t])
                                                 /\ \A row \in RowsAhead(w.log[t], Len(w.log[t])) : row <= w.shared.ts
    ELSE /\ w.shared.seq = IF IsDeferring(w.node) THEN w.node.pickingUp.checkpoint.seq ELSE w.node.last.seq
         /\ UsesEpochs(w) => AllTables(w, HasReplayed)

\* A restart unsets the stable epoch, and the engine takes that for legacy mode. A checkpoint then
\* drains unpublished entries under the old epoch, and holds tables from its future.
EpochsFirst(w) == w.epochsOnly => InEpochMode(w.node)

\* A drop cancels an unpublished create, and a publish stamps all that wait. Either way a logged
\* operation would vanish from this queue while other nodes still count on it.
PublishEverything(w, call) == ~OwesPublish(w.progress[call.table])

\* An unpublished entry waits whatever its epoch will be, so a checkpoint at the stable epoch goes out
\* without it, and only then is the publish refused. Broken by the set that passes a publish, or by the
\* publish that picks an epoch already passed.
PublishBeforeStable(w, everyone, call) ==
    IF call.op = "set"
    THEN Given(call.stableEpoch) =>
             AllTables(w, LAMBDA ops, p :
                 /\ p.published >= DueAt(ops, call.stableEpoch)
                 /\ w.boundary # None /\ call.stableEpoch >= w.boundary => p.published >= p.earlier)
    ELSE IF IsFirstPublish(w, call)
    THEN RisingEpochs(w, call) => \A other \in everyone : call.epoch > other.stableEpoch
    ELSE OwesPublish(w.progress[call.table]) \/ call.epoch > w.node.stableEpoch

\* A checkpoint claims every row at or below its timestamp. The engine cannot know of a row that it has
\* not been given, so the checkpoint would lack it in silence. Broken by the set that passes a row, or
\* by the write whose timestamp is passed.
WriteBeforeStable(w, everyone, call) ==
    IF call.op = "set"
    THEN Given(call.stableTs) => AllTables(w, LAMBDA ops, p : HasWritten(ops, p, call.stableTs))
    ELSE IsNewRow(w, call) => call.ts > w.shared.ts /\ \A other \in everyone : call.ts > other.stableTs

\* Such a row is owed by the timestamp, and its table is forbidden by the epoch. No checkpoint is right,
\* and Begin panics.
CoverBeforeStableRows(w) ==
    LET n == w.node IN
    InEpochMode(n) => AllTables(w, LAMBDA ops, p :
        \A i \in DOMAIN ops : StableRows(ops[i].rows, n.stableTs) # {} /\ ~ops[i].legacy =>
            ops[i].epoch # None /\ ops[i].epoch <= n.stableEpoch)

\* A pickup does not move the stable values, so a new leader's may be below its checkpoint's. It would
\* claim less than it holds, or panic. With no timestamp at all, a checkpoint does not say which rows to
\* replay.
LeadFromTheCheckpoint(w, call) ==
    LET n == w.node IN
    IF call.op = "set"
    THEN IsLeader(n) => /\ Given(call.stableEpoch) => call.stableEpoch >= n.last.epoch
                        /\ Given(call.stableTs) => call.stableTs >= n.last.ts
    ELSE /\ InEpochMode(n) => n.stableEpoch >= n.last.epoch
         /\ n.stableTs >= n.last.ts
         /\ n.stableTs = None => AllTables(w, LAMBDA ops, p : RowsAhead(ops, 1) = {})

\* A checkpoint below the drop still owes the old table, whose name the new one has taken. Finish can
\* only panic, long after the create.
NoEarlyNameReuse(w, call) ==
    LET p == w.progress[call.table] IN
    InEpochMode(w.node) /\ p.applied > 0 /\ ~OwesPublish(p) => Subject(w, call).epoch <= w.node.stableEpoch

\* The node never built such a table, so it has nothing to put in the checkpoint. Finish panics; or, in
\* a window, parks the create and claims a table that it lacks.
NoCheckpointInsideLifetime(w, createdAs) ==
    AllTables(w, LAMBDA ops, p :
        \A create \in p.unbuilt : create[2] = createdAs /\ create[1] < p.applied =>
            DueAt(ops, w.node.stableEpoch) # create[1])

\* Without an epoch nothing keeps a window create above the final checkpoint, which then claims a table
\* that has no part.
BoundaryHasEpoch(w, call) == Given(call.stepDownTs) /\ InEpochMode(w.node) => Given(call.stepDownEpoch)

\* A node with no stable epoch takes no boundary epoch, and cannot be given one later.  Once it has
\* its stable epoch, its window is one with no epoch.
EpochBeforeBoundary(w, call) == Given(call.stepDownTs) => EpochsFirst(w)

\* The final checkpoint must hold just the tables that were built, so the publish refuses any other
\* epoch, and the server dies. Broken by a boundary that leaves an earlier operation no room, or by the
\* epoch that an operation gets.
RightSideOfBoundary(w, everyone, call) ==
    IF call.op = "set"
    THEN Given(call.stepDownEpoch) =>
             LET taken == Max(w.top, w.shared.epoch) IN
             /\ call.stepDownEpoch >= taken
             /\ ~AllTables(w, LAMBDA ops, p : p.applied = 0 \/ ops[p.applied].epoch # None \/ ops[p.applied].legacy)
                    => call.stepDownEpoch > taken /\ \A other \in everyone : call.stepDownEpoch > other.stableEpoch
    ELSE IsFirstPublish(w, call) =>
             \A other \in everyone : other.boundary # None =>
                 (call.epoch <= other.boundary <=> w.progress[call.table].applied <= other.earlier[call.table])

\* A step-down discards unsaved rows, and only those of the window have a copy in ingest. The node would
\* lead again without the others. The engine compares timestamps alone, so it misses a final checkpoint
\* that only the epoch calls for.
CheckpointBeforeStepDown(w) ==
    LET n == w.node IN
    IF InWindow(n)
    THEN /\ n.stableTs = n.stepDownTs /\ n.last.ts = n.stepDownTs
         /\ w.boundary # None => n.stableEpoch = w.boundary /\ n.last.epoch = w.boundary
         /\ w.boundary # None \/ ~InEpochMode(n) => AllTables(w, LAMBDA ops, p : p.covered >= p.earlier)
    ELSE AllTables(w, LAMBDA ops, p : \A row \in p.rows : row <= n.last.ts)

\* An entry remembers that it was queued in a window, but not in which. In a later window it is refused
\* the very epochs that it should get.
PublishBeforeRoleChange(w) == AllTables(w, LAMBDA ops, p : ~OwesPublish(p))

\* A former leader keeps the part of a create that no checkpoint covered, and the next leader builds one
\* with another id. Adopting that checkpoint is a panic.
RestartIfBuiltTwice(w) ==
    \A t \in DOMAIN w.log :
        LET p == w.progress[t] IN
        Exists(p.applied) /\ p.covered < p.applied /\ Claimed(w, t) = p.applied
            => \E create \in p.unbuilt : create[1] = p.applied

\* The next leader never saw that create, so nothing made it checkpoint past the drop before it. The
\* former leader's part is then not the one that the checkpoint holds, which is a panic.
DropAbortedBeforeAdopting(w) ==
    \A t \in DOMAIN w.log :
        HasLeftover(w.progress[t]) /\ HasPart(w.node, t) => ~Exists(Min(Claimed(w, t), w.progress[t].applied))

\* A legacy step-up rebuilds the queue from the tables, and a dropped table is not among them. The
\* REMOVE is forgotten, and the table stays in every checkpoint.
LegacyDropAfterCheckpoint(w, call) ==
    ~UsesEpochs(w) /\ ~IsLeader(w.node) /\ w.led => w.covered[call.table] > w.progress[call.table].applied

\* A legacy step-up queues a create again only for a table with no part. One that this node built, and
\* no checkpoint covers, would never reach one.
LegacyCheckpointBeforeStepDown(w) ==
    ~UsesEpochs(w) => \A t \in DOMAIN w.log :
        w.progress[t].covered >= Issued(w, t) \/ w.progress[t].covered < w.progress[t].earlier

\* A legacy leader may replay after it steps up. A logged row at or below its boundary would then be
\* refused, and the server would die.
LegacyReplayBeforeBoundary(w, call) == ~UsesEpochs(w) /\ Given(call.stepDownTs) => AllTables(w, HasReplayed)

-----------------------------------------------------------------------------
LOCAL Unless(kept, name) == IF kept THEN {} ELSE {name}

LOCAL OfAdopting(w) ==
    Unless(ApplyBeforeAdopting(w), "apply-before-adopting")
    \cup Unless(RestartIfBuiltTwice(w), "restart-if-built-twice")
    \cup Unless(DropAbortedBeforeAdopting(w), "drop-aborted-before-adopting")

\* A deferred checkpoint is judged when it is adopted, since the node goes on replaying until then.
LOCAL OfAdoptingLate(w) == IF IsDeferring(w.node) THEN OfAdopting(AsDelivered(w)) ELSE {}

LOCAL OfCall(w, everyone, call) ==
    LET op == call.op
        leads == IsLeader(w.node)
    IN
    CASE op = "set" ->
             Unless(PublishBeforeStable(w, everyone, call), "publish-before-stable")
             \cup Unless(WriteBeforeStable(w, everyone, call), "write-before-stable")
             \cup Unless(LeadFromTheCheckpoint(w, call), "lead-from-the-checkpoint")
             \cup Unless(BoundaryHasEpoch(w, call), "boundary-has-epoch")
             \cup Unless(EpochBeforeBoundary(w, call), "epoch-before-boundary")
             \cup Unless(LegacyReplayBeforeBoundary(w, call), "legacy-replay-before-boundary")
             \cup Unless(RightSideOfBoundary(w, everyone, call), "right-side-of-boundary")
      [] op \in {"publish", "publish_begin"} ->
             Unless(FollowTheLog(w, call), "follow-the-log")
             \cup Unless(EpochsFirst(w), "epochs-first")
             \cup Unless(RisingEpochs(w, call), "rising-epochs")
             \cup Unless(PublishBeforeStable(w, everyone, call), "publish-before-stable")
             \cup Unless(RightSideOfBoundary(w, everyone, call), "right-side-of-boundary")
      [] op = "create" \/ (op = "drop" /\ ~IsGone(w, call.table) /\ ~HasLeftover(w.progress[call.table])) ->
             Unless(FollowTheLog(w, call), "follow-the-log")
             \cup Unless(EpochsFirst(w), "epochs-first")
             \cup Unless(PublishEverything(w, call), "publish-everything")
             \cup IF call.op = "drop" THEN Unless(LegacyDropAfterCheckpoint(w, call), "legacy-drop-after-checkpoint")
                  ELSE Unless(NoEarlyNameReuse(w, call),
                              IF leads THEN "no-early-name-reuse" ELSE "no-early-name-reuse-on-follower")
      [] op = "write" ->
             Unless(FollowTheLog(w, call), "follow-the-log")
             \cup Unless(WriteBeforeStable(w, everyone, call), "write-before-stable")
      [] op \in {"checkpoint", "checkpoint_begin"} /\ leads ->
             Unless(EpochsFirst(w), "epochs-first")
             \cup Unless(CoverBeforeStableRows(w), "cover-before-stable-rows")
             \cup Unless(LeadFromTheCheckpoint(w, call), "lead-from-the-checkpoint")
             \cup Unless(NoCheckpointInsideLifetime(w, "follower"), "no-checkpoint-inside-lifetime")
             \cup Unless(NoCheckpointInsideLifetime(w, "window"), "no-checkpoint-inside-window-lifetime")
      [] op \in {"pickup", "pickup_begin"} /\ ~leads /\ w.node.last.seq # w.shared.seq -> OfAdopting(w)
      [] op = "pickup_next" -> OfAdoptingLate(w)
      [] op = "open_leader" \/ (op = "step_up" /\ ~leads) ->
             Unless(OneLeader(everyone), "one-leader")
             \cup OfAdoptingLate(w)
             \cup Unless(CatchUpBeforeLeading(w, call), "catch-up-before-leading")
             \cup Unless(PublishBeforeRoleChange(w), "publish-before-role-change")
      [] op = "step_down" /\ leads ->
             Unless(CheckpointBeforeStepDown(w), "checkpoint-before-step-down")
             \cup Unless(PublishBeforeRoleChange(w), "publish-before-role-change")
             \cup Unless(LegacyCheckpointBeforeStepDown(w), "legacy-checkpoint-before-step-down")
      [] OTHER -> {}

\* Nothing shows that the server knows when a table was built twice, and its reaper has been seen to
\* drop during a step-up.
LOCAL NotKeptByTheServer == {"restart-if-built-twice", "no-drop-inside-step-up"}

\* The obligations that a call would break.
Breaches(w, everyone, call) ==
    LET judged == WithAbortsApplied(w, call)
        usual == IF ~Revives(w, call) THEN OfCall(judged, everyone, call)
                 ELSE {w.progress[call.table].leftover}
                      \cup IF call.op = "create" THEN {} ELSE OfCall(judged, everyone, call)
        ofOption == Unless(call.option # "drop", "no-drop-inside-step-up")
        added == {each.name : each \in {each \in Range(AddedObligations(judged, everyone, call)) : ~each.kept}}
        notKept == IF w.server THEN NotKeptByTheServer \ RestoredObligations ELSE {}
    IN (usual \cup ofOption \cup added) \ (notKept \cup DroppedObligations)
=============================================================================
