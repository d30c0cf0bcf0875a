------------------------------- MODULE Roles -------------------------------
(***************************************************************************)
(* Step-up and step-down.  The queue survives both, so that whichever node *)
(* leads next can still checkpoint what no checkpoint has covered.         *)
(***************************************************************************)
EXTENDS Queue

\* Whether step-up rebuilds the queue from the tables.  Asking the last checkpoint instead would
\* mistake a new cluster for a legacy one.
\* WiredTiger: conn_layered.c, __layered_create_missing_stable_tables_helper
TakesLegacyPath(n) == ~InEpochMode(n)

\* Whether step-up first adopts a deferred checkpoint.  If not, it forgets it.
\* WiredTiger: conn_layered_checkpoint_pick_up.c, __disagg_wait_for_deferred_pickup
AdoptsDeferred(n) == TRUE

\* What stops a step-up.  Nothing compares the node with the newest checkpoint.  A release build
\* runs on past stale-entry.
\* WiredTiger: conn_layered.c, __disagg_step_up, __layered_create_missing_stable_tables_helper
StepUpGuards(n, newest) ==
    << \* The last checkpoint claims this operation. Draining it again could replace or remove a table that
       \* the checkpoint holds.
       Guard("stale-entry",
             ~TakesLegacyPath(n) /\ AnyEntry(n, LAMBDA entry : entry.epoch <= n.last.epoch), "panic") >>

\* What stops a step-up inside which a drop falls.  One that does not wait for a checkpoint can.  If
\* none fires, the drop was kept out, and the client makes it later.
\* WiredTiger: schema_drop.c, __wt_schema_drop
OverlapGuards(n) ==
    << \* Step-up is moving the table's ingest rows.
       Guard("drop-inside-step-up", TRUE, "panic") >>

\* The legacy path: empty the queue, then build each missing stable part and queue its CREATE.
\* WiredTiger: conn_layered.c, __layered_create_missing_stable_tables_legacy
RebuildQueue(n, id) ==
    LET IsMissing(t) == HasTable(n, t) /\ ~HasPart(n, t)
        built == [n EXCEPT !.tables = [t \in Names(n) |->
                     IF IsMissing(t) THEN [n.tables[t] EXCEPT !.stable = NewPart(n, id)] ELSE n.tables[t]]]
    IN [built EXCEPT !.queue = [t \in Names(n) |->
                     IF IsMissing(t) THEN <<NewEntry(built, "CREATE", t)>> ELSE <<>>]]

\* The epoch path: give each CREATE that no REMOVE follows its stable part.  Nothing is dequeued.
\* WiredTiger: conn_layered.c, __layered_create_missing_stable_tables_helper
BuildQueued(n, id) ==
    LET IsLive(t, i) == HasTable(n, t) /\ \A j \in i .. Len(n.queue[t]) : IsCreate(n.queue[t][j])
        Live(t) == {i \in DOMAIN n.queue[t] : IsLive(t, i)}
        Built(t) ==
            LET part == IF HasPart(n, t) THEN Part(n, t) ELSE NewPart(n, id)
                published == {i \in Live(t) : IsPublished(n.queue[t][i])}
                newest == CHOOSE i \in published : \A j \in published : j <= i
            IN IF published = {} THEN part ELSE [part EXCEPT !.createEpoch = n.queue[t][newest].epoch]
        tables == [t \in Names(n) |-> IF Live(t) = {} THEN n.tables[t]
                                      ELSE [n.tables[t] EXCEPT !.stable = Built(t)]]
        Entry(t, i) == IF IsLive(t, i) /\ n.queue[t][i].id = NoId
                       THEN [n.queue[t][i] EXCEPT !.id = tables[t].stable.id] ELSE n.queue[t][i]
    IN [n EXCEPT !.tables = tables,
                 !.queue = [t \in Names(n) |-> [i \in DOMAIN n.queue[t] |-> Entry(t, i)]]]

\* Move ingest rows into the stable parts, where the next checkpoint finds them.
\* WiredTiger: conn_layered.c, __disagg_step_up
DrainIngest(n) ==
    LET Drained(table) ==
            [ingest |-> {},
             stable |-> [table.stable EXCEPT !.unsaved = @ \cup (table.ingest \ table.stable.saved)]]
    IN [n EXCEPT !.tables = [t \in Names(n) |-> IF HasPart(n, t) THEN Drained(n.tables[t]) ELSE n.tables[t]]]

\* Become the leader, and build what the node could not build as a follower.
\* WiredTiger: conn_layered.c, __disagg_step_up
StepUpEffect(n, call) ==
    LET leader == [n EXCEPT !.role = "leader", !.modified = TRUE] IN
    DrainIngest(IF TakesLegacyPath(n) THEN RebuildQueue(leader, call.id) ELSE BuildQueued(leader, call.id))

-----------------------------------------------------------------------------
\* What stops a planned step-down.  One with no boundary is never checked.
\* WiredTiger: conn_layered.c, __disagg_step_down_int, __layered_assert_step_down_created
StepDownGuards(n) ==
    LET planned == InWindow(n)
        bounded == planned /\ n.stepDownEpoch # None
        IsUnbuilt(entry) == IsCreate(entry) /\ entry.id = NoId
    IN << \* Rows up to the boundary are in stable parts alone, and no checkpoint can have saved them all.
          Guard("stable-ts-off-boundary", planned /\ n.stableTs # n.stepDownTs, "panic"),
          \* Parts that were built before the window may still be held, and the next leader would build
          \* them anew.
          Guard("stable-epoch-off-boundary", bounded /\ n.stableEpoch # n.stepDownEpoch, "panic"),
          \* A legacy pickup or step-up forgets this entry, and queues none for a table that has its part.
          Guard("built-create-left-behind",
                planned /\ ~InEpochMode(n) /\ AnyEntry(n, LAMBDA entry : IsCreate(entry) /\ entry.id # NoId),
                "panic"),
          \* The final checkpoint claims a table that it lacks, and followers will prune its entry.
          Guard("window-create-claimed",
                bounded /\ AnyEntry(n, LAMBDA entry : IsUnbuilt(entry) /\ entry.epoch <= n.stepDownEpoch),
                "panic"),
          \* The next leader would build a second part for the table. No call sequence gets here.
          Guard("window-create-was-built",
                planned /\ \E t \in Names(n) :
                    HasPart(n, t) /\ LatestIs(n, t, LAMBDA entry : IsUnbuilt(entry) /\ ~IsPublished(entry)),
                "panic"),
          \* Unsaved rows from before the window have no copy in ingest, and would be lost.
          Guard("no-final-checkpoint", planned /\ n.last.ts # n.stepDownTs, "panic") >>

\* Become a follower.  It takes no checkpoint, so unsaved rows are lost; the queue and the stable
\* parts stay.
\* WiredTiger: conn_layered.c, __disagg_step_down_int
StepDownEffect(n) ==
    [n EXCEPT !.role = "follower", !.stepDownTs = None, !.stepDownEpoch = None,
              !.tables = [t \in Names(n) |-> IF HasPart(n, t) THEN [n.tables[t] EXCEPT !.stable.unsaved = {}]
                                             ELSE n.tables[t]]]
=============================================================================
