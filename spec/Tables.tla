------------------------------- MODULE Tables -------------------------------
(***************************************************************************)
(* Create, drop and write.  Each takes effect on the node at once; only    *)
(* a checkpoint makes it visible to other nodes.                           *)
(***************************************************************************)
EXTENDS Queue

LOCAL NoSuchTable(n, t) ==
    \* A drop would queue a REMOVE that matches no create, and a row would have nowhere to go.
    Guard("no-such-table", ~HasTable(n, t), "ENOENT")
LOCAL NoStablePart(n, t) ==
    \* A leader outside the window writes to the stable part alone, so it would lose the row. A drop would
    \* hide that the table was never built.
    Guard("no-stable-part", IsLeader(n) /\ ~InWindow(n) /\ ~HasPart(n, t), "ENOENT")

\* What refuses a create: nothing, not even a queued REMOVE of the same name.
\* WiredTiger: schema_create.c
CreateGuards(n, call) == <<>>

\* Whether a create builds the stable part.  A create in the window belongs to the next leader,
\* which builds it.
\* WiredTiger: schema_create.c
BuildsAtCreate(n) == IsLeader(n) /\ ~InWindow(n)

\* Add the table and queue its CREATE, unless it exists.
\* WiredTiger: schema_create.c
CreateEffect(n, call) ==
    IF HasTable(n, call.table) THEN n
    ELSE LET table == [ingest |-> {},
                       stable |-> IF BuildsAtCreate(n) THEN NewPart(n, call.id) ELSE Nil]
         IN Enqueue([n EXCEPT !.tables[call.table] = table, !.modified = TRUE], "CREATE", call.table)

-----------------------------------------------------------------------------
\* A running checkpoint keeps the handle of each part that it writes, or is the first to take in.
LOCAL IsGathered(n, t) ==
    /\ n.checkpointing # Nil /\ HasPart(n, t) /\ ~Part(n, t).held
    /\ \/ n.checkpointing.written[t] # Nil
       \/ \E i \in DOMAIN n.queue[t] : i <= n.checkpointing.queued[t] /\ n.queue[t][i].id = Part(n, t).id

\* What refuses a drop.  Unsaved rows do, because a checkpoint between the create and the drop still
\* owes them.
\* WiredTiger: schema_drop.c
DropGuards(n, call) ==
    LET t == call.table IN
    << NoSuchTable(n, t),
       NoStablePart(n, t),
       \* The checkpoint is still at work on the part. Only a drop that does not wait can get here.
       Guard("handle-busy", IsGathered(n, t), "EBUSY"),
       \* A checkpoint between the create and the drop would hold the table without these rows.
       Guard("unsaved-rows", IsLeader(n) /\ HasPart(n, t) /\ Part(n, t).unsaved # {}, "EBUSY") >>

\* Whether a drop cancels the table's CREATE.  Nobody publishes an aborted create, so its entry
\* would stay for ever.
\* WiredTiger: conn_layered.c, __wt_disagg_cancel_unpublished_op
CancelsCreate(n, t) ==
    InEpochMode(n) /\ LatestIs(n, t, LAMBDA entry : IsCreate(entry) /\ ~IsPublished(entry))

\* Remove the table, and cancel its unpublished CREATEs or queue a REMOVE.  There are two only after
\* a create and a drop in legacy mode.
\* WiredTiger: schema_drop.c
DropEffect(n, call) ==
    LET t == call.table
        dropped == [n EXCEPT !.tables[t] = Nil, !.modified = TRUE]
    IN IF CancelsCreate(n, t)
       THEN [dropped EXCEPT !.queue[t] = SelectSeq(@, LAMBDA entry : IsRemove(entry) \/ IsPublished(entry))]
       ELSE Enqueue(dropped, "REMOVE", t)

-----------------------------------------------------------------------------
\* What refuses a write.
WriteGuards(n, call) ==
    << NoSuchTable(n, call.table),
       \* A checkpoint at the stable timestamp may already claim this row, and lack it.
       Guard("commit-not-above-stable", call.ts <= n.stableTs, "EINVAL"),
       \* The adopted checkpoint claims this row, however low the follower's own stable timestamp is.
       Guard("commit-not-above-checkpoint", ~IsLeader(n) /\ call.ts <= n.last.ts, "EINVAL"),
       \* The final checkpoint would owe this row, and a window table has no part to hold it.
       Guard("commit-not-above-boundary", InWindow(n) /\ call.ts <= n.stepDownTs, "EINVAL"),
       NoStablePart(n, call.table) >>

\* Add a row.  In the window it goes to ingest as well, which is the copy that outlives the step-down.
WriteEffect(n, call) ==
    LET t == call.table
        written == [n EXCEPT !.modified = TRUE, !.durableTs = Max(@, call.ts)]
        ingested == IF IsLeader(n) /\ ~InWindow(n) THEN written
                    ELSE [written EXCEPT !.tables[t].ingest = @ \cup {call.ts}]
    IN IF IsLeader(n) /\ HasPart(n, t)
       THEN [ingested EXCEPT !.tables[t].stable.unsaved = @ \cup {call.ts}]
       ELSE ingested
=============================================================================
