------------------------------- MODULE Pickup -------------------------------
(***************************************************************************)
(* A follower adopts a checkpoint K in three phases: Merge its tables,     *)
(* Record it as the last one, Prune the entries that it covers.  While a   *)
(* pickup is half done, n.pickingUp is [checkpoint, holdsDone].  One that  *)
(* is deferred has no hold done, and K may be overtaken meanwhile.         *)
(***************************************************************************)
EXTENDS State

\* What refuses a pickup.  K's epoch is compared with nothing.
\* WiredTiger: conn_layered_checkpoint_pick_up.c
PickupGuards(n, K) ==
    << \* The entries that the later one covered are pruned, so nothing could bring their tables back.
       Guard("older-checkpoint", K.seq < n.last.seq, "EINVAL") >>

\* What stops Merge: the node's table is not the one that the checkpoint holds.
\* WiredTiger: conn_layered_checkpoint_pick_up.c, __disagg_adopt_checkpoint_meta
MergeGuards(n, K) ==
    << \* To adopt would be to swap the table's rows for those of another part.
       Guard("stable-id-mismatch",
             \E t \in Names(n) : K.tables[t] # Nil /\ HasPart(n, t) /\ Part(n, t).id # K.tables[t].id,
             "panic") >>

\* What Merge does with a table of K: "adopt", or "skip" because the queue shows that the node is
\* past that incarnation.
\* WiredTiger: conn_layered_checkpoint_pick_up.c, __disagg_adopt_checkpoint_meta
MergeAction(n, K, t) ==
    LET newer == IF HasTable(n, t)
                 THEN /\ ~HasPart(n, t) /\ K.epoch # None
                      /\ LatestIs(n, t, LAMBDA entry : IsCreate(entry) /\ entry.epoch > K.epoch)
                 ELSE LatestIs(n, t, IsRemove)
    IN IF newer THEN "skip" ELSE "adopt"

\* What else stops Merge in a strict pickup: the node and K differ, and the queue does not say why.
\* WiredTiger: conn_layered_checkpoint_pick_up.c, __disagg_check_shared_only_table, __disagg_check_local_only_table
StrictGuards(n, K) ==
    LET IsAhead(t, IsKind(_)) == LatestIs(n, t, LAMBDA entry : IsKind(entry) /\ entry.epoch > K.epoch) IN
    << \* The node has missed a create, or has dropped a table that the log still has.
       Guard("unexplained-shared-table",
             \E t \in Names(n) : K.tables[t] # Nil /\ ~HasTable(n, t) /\ ~IsAhead(t, IsRemove), "panic"),
       \* The node has missed a drop, or K lacks a table that it claims.
       Guard("unexplained-local-table",
             \E t \in Names(n) : K.tables[t] = Nil /\ HasTable(n, t) /\ ~IsAhead(t, IsCreate), "panic") >>

\* What else stops Merge where ids number the files of all tables.  A new leader can give out an id
\* that its predecessor spent after its last checkpoint.
\* WiredTiger: conn_layered_checkpoint_pick_up.c, __disagg_apply_checkpoint_meta
FileIdGuards(n, K) ==
    LET IsAdded(t) == K.tables[t] # Nil /\ ~HasPart(n, t) /\ MergeAction(n, K, t) = "adopt"
        IdOf(t) == IF IsAdded(t) THEN K.tables[t].id ELSE IF HasPart(n, t) THEN Part(n, t).id ELSE NoId
    IN << \* Each table would read the other's pages.
          Guard("duplicate-id", \E t, u \in Names(n) : t # u /\ IsAdded(t) /\ IdOf(t) = IdOf(u), "panic") >>

\* Take K's id and rows for each adopted table.  A table that K lacks is kept: pickup never drops one.
\* WiredTiger: conn_layered_checkpoint_pick_up.c, __disagg_adopt_checkpoint_meta
MergeEffect(n, K) ==
    LET Adopted(t) ==
            [ingest |-> IF HasTable(n, t) THEN {row \in n.tables[t].ingest : row > K.ts} ELSE {},
             stable |-> [id |-> K.tables[t].id, saved |-> K.tables[t].rows, unsaved |-> {},
                         held |-> FALSE, createEpoch |-> None]]
    IN [n EXCEPT !.tables = [t \in Names(n) |-> IF K.tables[t] # Nil /\ MergeAction(n, K, t) = "adopt"
                                                THEN Adopted(t) ELSE n.tables[t]]]

\* What stops Record.  A release build runs on past this assertion.
\* WiredTiger: conn_layered_checkpoint_pick_up.c, __disagg_finalize_checkpoint_meta
RecordGuards(n, K) ==
    << \* Prune would empty the queue, published entries and all, and as leader the node would write a
       \* checkpoint without their tables.
       Guard("epochless-checkpoint", K.epoch = None /\ InEpochMode(n), "panic") >>

\* Make K the node's last checkpoint.  The stable epoch does not move.
\* WiredTiger: conn_layered_checkpoint_pick_up.c, __disagg_finalize_checkpoint_meta
RecordEffect(n, K) == [n EXCEPT !.last = K]

\* Whether Prune removes an entry of table t.  It trusts the epoch, and never checks that K reflects
\* the entry.
\* WiredTiger: conn_layered.c, __wti_disagg_shared_metadata_queue_prune
IsPruned(n, K, t, entry) == ~InEpochMode(n) \/ K.epoch = None \/ entry.epoch <= K.epoch

\* Remove the pruned entries.
\* WiredTiger: conn_layered.c, __wti_disagg_shared_metadata_queue_prune
PruneEffect(n, K) ==
    [n EXCEPT !.queue = [t \in Names(n) |-> SelectSeq(n.queue[t], LAMBDA entry : ~IsPruned(n, K, t, entry))]]
=============================================================================
