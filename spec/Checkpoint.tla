----------------------------- MODULE Checkpoint -----------------------------
(***************************************************************************)
(* A leader's checkpoint, in two atomic halves.  Begin fixes what it will  *)
(* claim and writes the rows; Finish drains the queue into the shared      *)
(* tables.  Between them n.checkpointing is [ts, epoch, queued, written]:  *)
(* the stable values at Begin, how many entries each table had then, and   *)
(* the parts that Begin wrote.                                             *)
(***************************************************************************)
EXTENDS State

\* Whether a checkpoint would add nothing, and so is not taken.
\* WiredTiger: checkpoint_txn.c
SkipsCheckpoint(n) ==
    /\ ~n.modified
    /\ n.last.ts # None /\ n.last.ts = n.stableTs
    /\ ~InEpochMode(n) \/ n.stableEpoch = n.last.epoch

\* What refuses a leader's checkpoint under the setting precise_checkpoint.
\* WiredTiger: checkpoint_txn.c, __checkpoint_prepare
PreciseGuards(n) ==
    << \* It would have no timestamp to cut the rows at.
       Guard("no-stable-timestamp", n.stableTs = None, "EINVAL") >>

\* Whether Begin releases a held part: its create is published and covered.
\* WiredTiger: conn_layered.c, __wt_disagg_btree_publish_if_covered
ReleasesPart(n, part) ==
    InEpochMode(n) /\ part.createEpoch # None /\ part.createEpoch <= n.stableEpoch

LOCAL StaysHeld(n, part) == part.held /\ ~ReleasesPart(n, part)

\* What stops Begin.  A stable row in a held part is owed by the timestamp and forbidden by the epoch.
\* WiredTiger: checkpoint_txn.c
BeginGuards(n) ==
    << \* To go on would be to claim a row and leave it out.
       Guard("stable-rows-unpublished",
             \E t \in Names(n) : /\ HasPart(n, t) /\ StaysHeld(n, Part(n, t))
                                 /\ StableRows(Part(n, t).unsaved, n.stableTs) # {}, "panic"),
       \* A node that starts from this checkpoint would replay operations that it already holds.
       Guard("checkpoint-epoch-regresses", InEpochMode(n) /\ n.stableEpoch < n.last.epoch, "panic") >>

\* Capture the stable values, release covered parts, and save their stable rows.
\* WiredTiger: checkpoint_txn.c
BeginEffect(n) ==
    LET IsFree(t) == HasPart(n, t) /\ ~StaysHeld(n, Part(n, t))
        Saved(part) == LET rows == StableRows(part.unsaved, n.stableTs) IN
                       [part EXCEPT !.held = FALSE, !.saved = @ \cup rows, !.unsaved = @ \ rows]
        tables == [t \in Names(n) |-> IF IsFree(t) THEN [n.tables[t] EXCEPT !.stable = Saved(@)]
                                      ELSE n.tables[t]]
        Written(t) == IF IsFree(t) /\ Part(n, t).unsaved # {}
                      THEN [id |-> Part(n, t).id, rows |-> tables[t].stable.saved] ELSE Nil
    IN [n EXCEPT !.tables = tables,
                 !.modified = FALSE,
                 !.checkpointing = [ts |-> n.stableTs, epoch |-> n.stableEpoch,
                                    queued |-> [t \in Names(n) |-> Len(n.queue[t])],
                                    written |-> [t \in Names(n) |-> Written(t)]]]

-----------------------------------------------------------------------------
\* Whether entry i of table t was queued after Begin, and so is newer than the checkpoint.
\* WiredTiger: conn_layered.c, __wt_disagg_shared_metadata_queue_process
IsLate(n, t, i) == i > n.checkpointing.queued[t]

\* Whether an entry waits for a later epoch.  In legacy mode none does, published or not.
\* WiredTiger: conn_layered.c, __wt_disagg_shared_metadata_queue_process
IsDeferred(n, entry) == n.checkpointing.epoch # None /\ entry.epoch > n.checkpointing.epoch

\* Walk one table's queue: what is kept, what is parked, and what the checkpoint stores.  A CREATE
\* with no id has no part to store, so it is parked in the hope that a REMOVE follows.
\* WiredTiger: conn_layered.c, __wt_disagg_shared_metadata_queue_process, __disagg_handle_create_remove_pairing
Drain(n, t) ==
    LET RECURSIVE From(_, _)
        From(i, so) ==
            IF i > Len(n.queue[t]) THEN so
            ELSE LET entry == n.queue[t][i] IN
                 From(i + 1,
                      IF IsLate(n, t, i) \/ IsDeferred(n, entry) THEN [so EXCEPT !.kept = Append(@, entry)]
                      ELSE IF IsCreate(entry) /\ entry.id = NoId THEN [so EXCEPT !.parked = Append(@, entry)]
                      ELSE IF IsCreate(entry) THEN [so EXCEPT !.stored = [id |-> entry.id, rows |-> {}]]
                      ELSE IF so.parked # <<>> THEN [so EXCEPT !.parked = <<>>]
                      ELSE [so EXCEPT !.stored = Nil])
    IN From(1, [kept |-> <<>>, parked |-> <<>>, stored |-> n.last.tables[t]])

\* Whether a parked CREATE may go back to the queue.  In the window it is taken to be the next leader's.
\* WiredTiger: conn_layered.c, __disagg_parked_creates_panic
MayStayParked(n, entry) == InWindow(n)

\* The checkpoint still owes a dropped table whose name a newer table has taken.
LOCAL IsReplaced(n, t) ==
    LET q == n.queue[t]
        last == Min(Len(q), n.checkpointing.queued[t])
    IN \E i \in 1 .. last - 1 :
          /\ IsRemove(q[i]) /\ IsPublished(q[i]) /\ IsDeferred(n, q[i])
          /\ IsCreate(q[last])
          /\ \A j \in 1 .. i - 1 : IsCreate(q[j]) => ~IsDeferred(n, q[j])

\* What stops Finish: it cannot write a table that it owes.  Nothing compares the node with the
\* newest checkpoint.
\* WiredTiger: conn_layered.c, __disagg_remove_is_checkpoint_violation, __disagg_parked_creates_panic
FinishGuards(n, newest) ==
    << \* The checkpoint owes the old table, and the name now leads to the new one's rows.
       Guard("dropped-and-recreated", \E t \in Names(n) : IsReplaced(n, t), "panic"),
       \* The checkpoint would claim a create and lack its table, which no follower could notice.
       Guard("unbuilt-table-owed",
             \E t \in Names(n) : \E entry \in Range(Drain(n, t).parked) : ~MayStayParked(n, entry),
             "panic") >>

\* The epoch that the checkpoint records.  A legacy checkpoint carries the last one forward.
\* WiredTiger: checkpoint_txn.c
RecordedEpoch(n) == IF n.checkpointing.epoch # None THEN n.checkpointing.epoch ELSE n.last.epoch

\* The fields that a proposal adds to a checkpoint; n is the leader at Finish, or Nil for the empty
\* checkpoint.
CheckpointExt(n) == Nil

\* Drain the queue and make the result the node's last checkpoint.  A written part goes in whether
\* or not its CREATE was drained.
\* WiredTiger: conn_layered.c, __wt_disagg_shared_metadata_queue_process
FinishEffect(n, seq) ==
    LET drained == [t \in Names(n) |-> Drain(n, t)]
        written == n.checkpointing.written
    IN [n EXCEPT !.queue = [t \in Names(n) |-> drained[t].parked \o drained[t].kept],
                 !.last = [seq |-> seq, ts |-> n.checkpointing.ts, epoch |-> RecordedEpoch(n),
                           tables |-> [t \in Names(n) |-> IF written[t] # Nil THEN written[t]
                                                          ELSE drained[t].stored],
                           ext |-> CheckpointExt(n)]]
=============================================================================
