---------------------------- MODULE Obligations ----------------------------
(***************************************************************************)
(* An obligation is something that the client must do, and that the engine *)
(* does not check at the call. Each is a predicate over these arguments:   *)
(*   w          the calling node's view before the call (see LogState.tla) *)
(*   call       the call (see State.tla)                                   *)
(*   everyone   the Summary of each open node                              *)
(*                                                                         *)
(* Breaches applies them all. It selects the calls of the model's client,  *)
(* and judges the calls of a scenario or a log. The comment on each        *)
(* predicate says what goes wrong if the client breaks it.                 *)
(*                                                                         *)
(* The obligations marked Found are not in WiredTiger's docs, reviews or   *)
(* tests. Each avoids a failure that TLC found, whose history is in        *)
(* spec/findings.                                                          *)
(***************************************************************************)
EXTENDS Procedure

LOCAL Known(name, says) == [name |-> name, found |-> FALSE, says |-> says]
LOCAL Found(name, says) == [name |-> name, found |-> TRUE, says |-> says]

\* The name of each obligation, with a text that completes the sentence "The client ...".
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
          "on a leader, sets no stable value or boundary below the last checkpoint's, and reaches both of its "
          \o "values before it checkpoints; has a stable timestamp for a checkpoint that has rows or is precise"),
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
    Known("stable-in-range", "never lowers a stable value, raises one past the boundary, or gives it a reserved value"),
    Known("boundary-in-range",
          "sets one boundary in a term of leadership, with a timestamp that no row or stable value has passed, "
          \o "and in epoch mode an epoch that the stable epoch has not passed"),
    Known("commit-in-range",
          "commits above the node's boundary and above the rows of a table that it has just dropped under that name, "
          \o "and repeats a write only until the node's stable timestamp or checkpoint reaches it"),
    Known("repeat-only-what-is-queued",
          "repeats a publish only in epoch mode, and only until the node's checkpoint covers the operation"),
    Known("strict-only-in-step", "asks for a strict pickup only in a cluster with epochs, and not for a node's first"),
    Found("restart-if-built-twice",
          "restarts a former leader instead of delivering it a checkpoint in which another leader built a table "
          \o "that it had built too"),
    Found("drop-aborted-before-adopting",
          "has a former leader drop the table of an aborted create before it adopts a checkpoint that has an "
          \o "earlier table of that name"),
    Found("epoch-before-boundary", "in epoch mode, sets a leader's stable epoch before it plans a step-down"),
    Found("switch-only-when-settled",
          "gives a node in legacy mode its first stable epoch only outside a window, when its checkpoint covers "
          \o "all that it has applied, and on a leader when it has replayed the log"),
    Found("no-early-name-reuse-on-follower",
          "in epoch mode, reuses a name on a follower too only once its stable epoch has reached the drop's"),
    Found("no-checkpoint-inside-window-lifetime",
          "never checkpoints between the create and the drop of a table that the node created in a window and "
          \o "dropped before it led again"),
    Found("legacy-drop-after-checkpoint",
          "in legacy mode, applies a drop on a follower only once a checkpoint covers it, and never delivers it one "
          \o "that does not"),
    Found("legacy-adopt-before-dropping",
          "in legacy mode, applies no drop on a follower while it defers a checkpoint from before that drop"),
    Found("legacy-checkpoint-before-step-down",
          "in legacy mode, steps down only when its last checkpoint covers all that it issued, window creates "
          \o "aside"),
    Found("legacy-replay-before-boundary",
          "in legacy mode, has a new leader replay the rest of the log before it plans a step-down") >>

\* All that an obligation may know about another node. It is kept small so that many worlds have the same
\* summaries, and their results can be reused.
Summary(n, progress, boundary) ==
    [role |-> n.role, stableEpoch |-> n.stableEpoch, stableTs |-> n.stableTs,
     boundary |-> boundary, earlier |-> [t \in DOMAIN progress |-> progress[t].earlier]]

LOCAL AllTables(w, Holds(_, _)) == \A t \in DOMAIN w.log : Holds(w.log[t], w.progress[t])
\* A later incarnation may have a row with the same timestamp as one that the node has written, and the
\* node has yet to write that one.
LOCAL HasWritten(ops, p, ts) ==
    \A row \in RowsAhead(ops, p.applied) : row <= ts =>
        row \in p.rows /\ ~(p.applied > 0 /\ row \in ops[p.applied].rows \cap RowsAhead(ops, p.applied + 1))
LOCAL HasReplayed(ops, p) == p.applied = Len(ops) /\ HasWritten(ops, p, Unpublished)
LOCAL MayLog(w) == IsLeader(w.node) \/ ~w.led

\* The operation that a publish is about, and whether the publish is the one that gives it its epoch.
LOCAL Subject(w, call) == w.log[call.table][w.progress[call.table].applied]
LOCAL IsFirstPublish(w, call) == w.progress[call.table].applied > 0 /\ Subject(w, call).epoch = None
LOCAL IsNewRow(w, call) == w.progress[call.table].applied > 0 /\ call.ts \notin Subject(w, call).rows

-----------------------------------------------------------------------------
\* Every node must reach the same tables from the same log, whenever it starts. A node that skipped an
\* operation, or gave it a different epoch, would write a checkpoint that the other nodes misread.
FollowTheLog(w, call) ==
    LET ops == w.log[call.table]
        p == w.progress[call.table]
    IN CASE call.op = "create" -> ~Exists(p.applied) /\ (p.applied < Len(ops) \/ MayLog(w))
         [] call.op = "drop" -> /\ Exists(p.applied) /\ ops[p.applied].rows \subseteq p.rows
                                /\ p.applied < Len(ops) \/ MayLog(w)
         [] call.op = "write" -> /\ Exists(p.applied)
                                 /\ IsNewRow(w, call) => p.applied = Len(ops) /\ MayLog(w)
         [] OTHER -> p.applied > 0 /\ ~ops[p.applied].legacy /\ ops[p.applied].epoch \in {None, call.epoch}

\* Shared storage accepts a checkpoint from any node. A second leader builds on its own last checkpoint,
\* and so overwrites the first leader's tables.
OneLeader(everyone) == \A other \in everyone : ~IsLeader(other)

\* Nodes assume that a checkpoint reflects every operation at or below its epoch, even one that is
\* published afterwards. A node that starts from the checkpoint never replays such an operation. A
\* follower that has not adopted the checkpoint yet cannot know that it should refuse the publish.
\* Operations on different tables may get their epochs in any order.
RisingEpochs(w, call) ==
    IsFirstPublish(w, call) =>
        /\ call.epoch > w.shared.epoch
        /\ \A i \in DOMAIN w.log[call.table] : call.epoch > w.log[call.table][i].epoch

\* Merge learns from the queue which incarnation of a table the node has. If the node has yet to replay a
\* drop and a second create, Merge gives its old table the new table's rows. A fresh node is exempt,
\* because it skips what the checkpoint covers.
ApplyBeforeAdopting(w) ==
    IsFresh(w) \/ \A t \in DOMAIN w.log : /\ w.progress[t].published >= Claimed(w, t)
                                          /\ HasWritten(w.log[t], w.progress[t], w.shared.ts)

\* A leader makes each checkpoint by applying its own queue to its own last checkpoint. Whatever it has
\* missed, of a newer checkpoint or of the log, is missing from all its checkpoints.
CatchUpBeforeLeading(w, call) ==
    IF call.op = "open_leader"
    THEN w.epochsOnly => \A t \in DOMAIN w.log : /\ Claimed(w, t) = Len(w.log[t])
                                                 /\ \A row \in RowsAhead(w.log[t], Len(w.log[t])) : row <= w.shared.ts
    ELSE /\ w.shared.seq = IF IsDeferring(w.node) THEN w.node.pickingUp.checkpoint.seq ELSE w.node.last.seq
         /\ UsesEpochs(w) => AllTables(w, HasReplayed)

\* A restart unsets the stable epoch, which puts the node in legacy mode. A checkpoint then takes in
\* unpublished entries but keeps the old epoch, so it has tables that its epoch does not cover.
EpochsFirst(w) == w.epochsOnly => InEpochMode(w.node)

\* A drop cancels an unpublished create, and a publish gives all unpublished entries the same epoch. So
\* if the node starts another operation on a table before publishing the last, this node loses an
\* operation that the other nodes still count on.
PublishEverything(w, call) == ~OwesPublish(w.progress[call.table])

\* A checkpoint skips an unpublished entry, whatever epoch the entry will get. If the stable epoch has
\* passed that epoch, the checkpoint lacks the operation, and the publish is refused only afterwards. A
\* set breaks this by passing an operation that the node has yet to publish, or by reaching a leader's
\* boundary while an operation still needs an epoch at or below it. A publish breaks it by choosing an
\* epoch that a stable epoch has passed.
PublishBeforeStable(w, everyone, call) ==
    IF call.op = "set"
    THEN Given(call.stableEpoch) =>
             /\ AllTables(w, LAMBDA ops, p :
                    /\ p.published >= DueAt(ops, call.stableEpoch)
                    /\ w.boundary # None /\ call.stableEpoch >= w.boundary => p.published >= p.earlier)
             /\ \A other \in everyone : other.boundary # None /\ call.stableEpoch >= other.boundary =>
                    \A t \in DOMAIN w.log : \A i \in DOMAIN w.log[t] :
                        i <= other.earlier[t] => w.log[t][i].epoch # None \/ w.log[t][i].legacy
    ELSE IF IsFirstPublish(w, call)
    THEN RisingEpochs(w, call) => \A other \in everyone : call.epoch > other.stableEpoch
    ELSE OwesPublish(w.progress[call.table]) \/ call.epoch > w.node.stableEpoch

\* A checkpoint must contain every row at or below its timestamp. The engine cannot know of a row that it
\* has not been given, so the checkpoint would lack that row without any error. A set breaks this by
\* passing a row that the node has yet to write. A write breaks it by choosing a timestamp that a stable
\* timestamp has passed.
WriteBeforeStable(w, everyone, call) ==
    IF call.op = "set"
    THEN Given(call.stableTs) => AllTables(w, LAMBDA ops, p : HasWritten(ops, p, call.stableTs))
    ELSE IsNewRow(w, call) => call.ts > w.shared.ts /\ \A other \in everyone : call.ts > other.stableTs

\* If the stable timestamp covers a row and the stable epoch does not cover its table's create, no
\* checkpoint is right, and Begin panics.
CoverBeforeStableRows(w) ==
    LET n == w.node IN
    InEpochMode(n) => AllTables(w, LAMBDA ops, p :
        \A i \in DOMAIN ops : StableRows(ops[i].rows, n.stableTs) # {} /\ ~ops[i].legacy =>
            ops[i].epoch # None /\ ops[i].epoch <= n.stableEpoch)

\* A pickup does not move the stable values, so a new leader's may be below those of its last checkpoint.
\* Its next checkpoint would then contain more than its timestamp and epoch say, or would panic. A
\* checkpoint with no timestamp does not tell a starting node which rows to replay. A boundary below the
\* last checkpoint can never be reached, so the step-down would never finish.
LeadFromTheCheckpoint(w, call) ==
    LET n == w.node IN
    IF call.op = "set"
    THEN IsLeader(n) => /\ Given(call.stableEpoch) => call.stableEpoch >= n.last.epoch
                        /\ Given(call.stableTs) => call.stableTs >= n.last.ts
                        /\ Given(call.stepDownTs) => call.stepDownTs >= n.last.ts
    ELSE /\ InEpochMode(n) => n.stableEpoch >= n.last.epoch
         /\ n.stableTs >= n.last.ts
         /\ n.stableTs = None => call.option # "precise" /\ AllTables(w, LAMBDA ops, p : RowsAhead(ops, 1) = {})

\* A checkpoint below the drop's epoch must still contain the old table, but the new table has taken its
\* name. Finish then panics, long after the create that caused it.
NoEarlyNameReuse(w, call) ==
    LET p == w.progress[call.table] IN
    InEpochMode(w.node) /\ p.applied > 0 /\ ~OwesPublish(p) => Subject(w, call).epoch <= w.node.stableEpoch

\* The node never built a part for a table that it created as a follower or in a window, and then
\* dropped. A checkpoint between the create and the drop has nothing to store for it. Finish panics, or
\* in a window it writes a checkpoint that lacks the table.
NoCheckpointInsideLifetime(w, createdAs) ==
    AllTables(w, LAMBDA ops, p :
        \A create \in p.unbuilt : create[2] = createdAs /\ create[1] < p.applied =>
            DueAt(ops, w.node.stableEpoch) # create[1])

\* If the boundary has no epoch, a create in the window can be published at an epoch that the final
\* checkpoint covers. That checkpoint then lacks the table, which has no part.
BoundaryHasEpoch(w, call) == Given(call.stepDownTs) /\ InEpochMode(w.node) => Given(call.stepDownEpoch)

\* The engine refuses a boundary epoch from a node with no stable epoch, and a boundary cannot be changed
\* later. So once the node sets its stable epoch, it is in epoch mode with a boundary that has no epoch.
EpochBeforeBoundary(w, call) == Given(call.stepDownTs) => EpochsFirst(w)

\* The entries, the boundary and the step-up of a node in legacy mode all go without epochs. Once the node
\* has a stable epoch, it cannot publish those entries, and its checkpoints leave them out.
SwitchOnlyWhenSettled(w, call) ==
    ~UsesEpochs(w) /\ Given(call.stableEpoch) =>
        /\ ~InWindow(w.node) /\ ~Given(call.stepDownTs)
        /\ AllTables(w, LAMBDA ops, p : p.covered >= p.applied /\ (IsLeader(w.node) => HasReplayed(ops, p)))

\* The final checkpoint must contain exactly the tables from before the window. So the engine refuses a
\* publish on the wrong side of the boundary, and the server dies of the error. A set breaks this with a
\* boundary that leaves no epoch for an earlier operation. A publish breaks it by choosing an epoch on
\* the wrong side.
RightSideOfBoundary(w, everyone, call) ==
    IF call.op = "set"
    THEN Given(call.stepDownEpoch) =>
             LET taken == Max(w.top, w.shared.epoch) IN
             /\ call.stepDownEpoch >= taken
             /\ ~AllTables(w, LAMBDA ops, p : p.applied = 0 \/ ops[p.applied].epoch # None \/ ops[p.applied].legacy)
                    => /\ call.stepDownEpoch > Max(taken, call.stableEpoch)
                       /\ \A other \in everyone : call.stepDownEpoch > other.stableEpoch
    ELSE IsFirstPublish(w, call) =>
             \A other \in everyone : other.boundary # None =>
                 (call.epoch <= other.boundary <=> w.progress[call.table].applied <= other.earlier[call.table])

\* A step-down discards unsaved rows, and only rows of the window have a copy in ingest. The node would
\* lack the others when it next leads. The engine checks only the final checkpoint's timestamp, so it
\* does not notice if that checkpoint is below the boundary's epoch.
CheckpointBeforeStepDown(w) ==
    LET n == w.node IN
    IF InWindow(n)
    THEN /\ n.stableTs = n.stepDownTs /\ n.last.ts = n.stepDownTs
         /\ w.boundary # None => n.stableEpoch = w.boundary /\ n.last.epoch = w.boundary
         /\ w.boundary # None \/ ~InEpochMode(n) => AllTables(w, LAMBDA ops, p : p.covered >= p.earlier)
    ELSE AllTables(w, LAMBDA ops, p : \A row \in p.rows : row <= n.last.ts)

\* An entry records that it was queued in a window, but not in which one. If it is still unpublished in a
\* later window, the engine refuses the very epochs that it should get.
PublishBeforeRoleChange(w) == AllTables(w, LAMBDA ops, p : ~OwesPublish(p))

\* The engine checks the next four itself, and the client dies of the refusal. They are listed so that
\* nothing but an obligation limits the careful client.
LOCAL IsUsable(value) == value \notin {None, Unpublished}
LOCAL IsWithin(value, low, high) == Given(value) => IsUsable(value) /\ value >= low /\ (high # None => value <= high)

StableInRange(w, call) ==
    /\ IsWithin(call.stableEpoch, w.node.stableEpoch, w.boundary)
    /\ IsWithin(call.stableTs, w.node.stableTs, w.node.stepDownTs)

\* A stable value that the same call gives counts too. The node's newest commit counts only if the log has
\* that row, so that a rule which records a wrong one cannot make the client avoid the refusal.
BoundaryInRange(w, call) ==
    LET n == w.node IN
    /\ Given(call.stepDownEpoch) => Given(call.stepDownTs) /\ InEpochMode(n)
    /\ Given(call.stepDownTs) =>
           /\ IsLeader(n) /\ ~InWindow(n)
           /\ IsWithin(call.stepDownTs, Max(n.stableTs, call.stableTs), None)
           /\ AllTables(w, LAMBDA ops, p : n.durableTs \in RowsAhead(ops, 1) => call.stepDownTs >= n.durableTs)
           /\ IsWithin(call.stepDownEpoch, Max(n.stableEpoch, call.stableEpoch), None)

\* The engine does not check this. A leader that replays the log cannot drop a table until a checkpoint has
\* saved its rows. It would wait for ever if the next table of that name had a row among those, because it
\* cannot raise its stable timestamp past a row that it has yet to write.
LOCAL IsAboveDroppedRows(w, call) ==
    \A i \in Max(1, w.covered[call.table]) .. w.progress[call.table].applied - 1 :
        \A row \in w.log[call.table][i].rows : row < call.ts

\* Two writes of one transaction have the same timestamp, so the client may repeat a write.
CommitInRange(w, call) ==
    LET n == w.node IN
    IF IsNewRow(w, call) THEN IsUsable(call.ts) /\ call.ts > n.stepDownTs /\ IsAboveDroppedRows(w, call)
    ELSE call.ts \in w.progress[call.table].rows => call.ts > Max(Max(n.stableTs, n.last.ts), n.stepDownTs)

RepeatOnlyWhatIsQueued(w, call) ==
    LET p == w.progress[call.table] IN
    p.applied > 0 /\ ~OwesPublish(p) => InEpochMode(w.node) /\ p.applied > p.covered

\* A strict pickup panics unless the queue's epochs explain each table that only one side has. A fresh
\* node has no tables yet, and in legacy mode the queue has no epochs.
StrictOnlyInStep(w, call) == call.option = "strict" => w.epochsOnly /\ ~IsFresh(w)

\* A former leader keeps the part of a create that no checkpoint covered. The next leader builds another
\* part for that table, with another id. The former leader panics if it adopts a checkpoint with that
\* part.
RestartIfBuiltTwice(w) ==
    \A t \in DOMAIN w.log :
        LET p == w.progress[t] IN
        Exists(p.applied) /\ p.covered < p.applied /\ Claimed(w, t) = p.applied
            => \E create \in p.unbuilt : create[1] = p.applied

\* The next leader never saw the aborted create, so its checkpoint may still have the earlier table of
\* that name. The former leader's leftover has a different part, so Merge panics.
DropAbortedBeforeAdopting(w) ==
    \A t \in DOMAIN w.log :
        HasLeftover(w.progress[t]) /\ HasPart(w.node, t) => ~Exists(Min(Claimed(w, t), w.progress[t].applied))

\* In legacy mode a step-up rebuilds the queue from the node's tables, and a dropped table is not among
\* them. Its REMOVE is lost, and the table stays in every later checkpoint.
\* Before any node has led there is no checkpoint to wait for. A follower that created and dropped a table
\* then must not adopt a checkpoint from before the drop, since a pickup discards the REMOVE too.
LegacyDropAfterCheckpoint(w, call) ==
    ~UsesEpochs(w) /\ ~IsLeader(w.node) =>
        IF call.op = "drop" THEN w.led => w.covered[call.table] > w.progress[call.table].applied
        ELSE \A t \in DOMAIN w.log : \A create \in w.progress[t].unbuilt :
                 create[2] = "follower" /\ create[1] < w.progress[t].applied => create[1] < w.covered[t]

\* In legacy mode Merge cannot tell that a table is newer than the checkpoint. If the node drops a table
\* and creates another of that name while it defers an older checkpoint, Merge gives the new table the old
\* one's rows.
LegacyAdoptBeforeDropping(w, call) ==
    ~UsesEpochs(w) /\ IsDeferring(w.node) => w.progress[call.table].begun > w.progress[call.table].applied

\* In legacy mode a step-up queues a new CREATE only for a table with no part. A table that this node
\* built, and that no checkpoint covers, would never reach a checkpoint.
LegacyCheckpointBeforeStepDown(w) ==
    ~UsesEpochs(w) => \A t \in DOMAIN w.log :
        w.progress[t].covered >= Issued(w, t) \/ w.progress[t].covered < w.progress[t].earlier

\* In legacy mode a leader may go on replaying the log after it steps up. Once it has a boundary, the
\* engine refuses a logged row at or below it, and the server dies of the error.
LegacyReplayBeforeBoundary(w, call) == ~UsesEpochs(w) /\ Given(call.stepDownTs) => AllTables(w, HasReplayed)

-----------------------------------------------------------------------------
LOCAL Unless(kept, name) == IF kept THEN {} ELSE {name}

LOCAL OfAdopting(w) ==
    Unless(ApplyBeforeAdopting(w), "apply-before-adopting")
    \cup Unless(RestartIfBuiltTwice(w), "restart-if-built-twice")
    \cup Unless(DropAbortedBeforeAdopting(w), "drop-aborted-before-adopting")

\* A deferred pickup is judged when the node adopts the checkpoint, because the node goes on replaying
\* the log until then.
LOCAL OfAdoptingLate(w) == IF IsDeferring(w.node) THEN OfAdopting(AsDelivered(w)) ELSE {}

LOCAL OfCall(w, everyone, call) ==
    LET op == call.op
        leads == IsLeader(w.node)
    IN
    CASE op = "set" ->
             Unless(StableInRange(w, call), "stable-in-range")
             \cup Unless(BoundaryInRange(w, call), "boundary-in-range")
             \cup Unless(PublishBeforeStable(w, everyone, call), "publish-before-stable")
             \cup Unless(WriteBeforeStable(w, everyone, call), "write-before-stable")
             \cup Unless(LeadFromTheCheckpoint(w, call), "lead-from-the-checkpoint")
             \cup Unless(BoundaryHasEpoch(w, call), "boundary-has-epoch")
             \cup Unless(EpochBeforeBoundary(w, call), "epoch-before-boundary")
             \cup Unless(SwitchOnlyWhenSettled(w, call), "switch-only-when-settled")
             \cup Unless(LegacyReplayBeforeBoundary(w, call), "legacy-replay-before-boundary")
             \cup Unless(RightSideOfBoundary(w, everyone, call), "right-side-of-boundary")
      [] op \in {"publish", "publish_begin"} ->
             Unless(FollowTheLog(w, call), "follow-the-log")
             \cup Unless(EpochsFirst(w), "epochs-first")
             \cup Unless(RisingEpochs(w, call), "rising-epochs")
             \cup Unless(RepeatOnlyWhatIsQueued(w, call), "repeat-only-what-is-queued")
             \cup Unless(PublishBeforeStable(w, everyone, call), "publish-before-stable")
             \cup Unless(RightSideOfBoundary(w, everyone, call), "right-side-of-boundary")
      [] op = "create" \/ (op = "drop" /\ ~IsGone(w, call.table) /\ ~HasLeftover(w.progress[call.table])) ->
             Unless(FollowTheLog(w, call), "follow-the-log")
             \cup Unless(EpochsFirst(w), "epochs-first")
             \cup Unless(PublishEverything(w, call), "publish-everything")
             \cup IF call.op = "drop"
                  THEN Unless(LegacyDropAfterCheckpoint(w, call), "legacy-drop-after-checkpoint")
                       \cup Unless(LegacyAdoptBeforeDropping(w, call), "legacy-adopt-before-dropping")
                  ELSE Unless(NoEarlyNameReuse(w, call),
                              IF leads THEN "no-early-name-reuse" ELSE "no-early-name-reuse-on-follower")
      [] op = "write" ->
             Unless(FollowTheLog(w, call), "follow-the-log")
             \cup Unless(WriteBeforeStable(w, everyone, call), "write-before-stable")
             \cup Unless(CommitInRange(w, call), "commit-in-range")
      [] op \in {"checkpoint", "checkpoint_begin"} /\ leads ->
             Unless(EpochsFirst(w), "epochs-first")
             \cup Unless(CoverBeforeStableRows(w), "cover-before-stable-rows")
             \cup Unless(LeadFromTheCheckpoint(w, call), "lead-from-the-checkpoint")
             \cup Unless(NoCheckpointInsideLifetime(w, "follower"), "no-checkpoint-inside-lifetime")
             \cup Unless(NoCheckpointInsideLifetime(w, "window"), "no-checkpoint-inside-window-lifetime")
      [] op \in {"pickup", "pickup_begin", "pickup_defer"} /\ ~leads /\ w.node.last.seq # w.shared.seq ->
             Unless(StrictOnlyInStep(w, call), "strict-only-in-step")
             \cup Unless(LegacyDropAfterCheckpoint(w, call), "legacy-drop-after-checkpoint")
             \cup IF op = "pickup_defer" THEN {} ELSE OfAdopting(w)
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

\* There is no evidence that the server can tell when a table was built twice. Its background thread that
\* drops tables has been seen to run during a step-up.
LOCAL NotKeptByTheServer == {"restart-if-built-twice", "no-drop-inside-step-up"}

\* The names of the obligations that a call would break, allowing for what a procedure adds and drops.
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
