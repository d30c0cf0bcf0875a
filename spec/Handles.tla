------------------------------ MODULE Handles ------------------------------
(***************************************************************************)
(* A part's hold, its create epoch and its unsaved rows live in its open   *)
(* handle, and nowhere else.  Sweep and verify close a handle, and the     *)
(* next use opens another.  Nothing can tell a closed handle from a newly  *)
(* opened one, so the two are one step.                                    *)
(***************************************************************************)
EXTENDS State

\* A part whose handle was closed and opened again.  Only a create sets the hold, and a close
\* discards what no checkpoint has saved.
\* WiredTiger: bt_handle.c, __btree_conf
ReopenedPart(n, part) == [part EXCEPT !.unsaved = {}, !.held = FALSE, !.createEpoch = None]

LOCAL Reopened(n, t) == [n EXCEPT !.tables[t].stable = ReopenedPart(n, @)]

\* Whether sweep closes an idle part.  It leaves one that has anything to lose.
\* WiredTiger: conn_sweep.c, __sweep_close_dhandle_locked
SweepClosesPart(n, part) == ~part.held /\ part.unsaved = {}

\* Close the table's stable handle, if it is idle.  Its ingest part stays open.
\* WiredTiger: conn_sweep.c, __sweep_mark
SweepEffect(n, call) ==
    IF HasPart(n, call.table) /\ SweepClosesPart(n, Part(n, call.table)) THEN Reopened(n, call.table) ELSE n

\* What refuses a verify.
\* WiredTiger: schema_worker.c, __schema_layered_stable_worker_verify
VerifyGuards(n, call) ==
    LET t == call.table IN
    << Guard("no-such-table", ~HasTable(n, t), "ENOENT"),
       \* The close would discard them.
       Guard("verify-unsaved-rows", HasPart(n, t) /\ ~Part(n, t).held /\ Part(n, t).unsaved # {}, "EBUSY") >>

\* Whether verify closes a part.  A held one has nothing on disk to check.
\* WiredTiger: schema_worker.c, __schema_layered_stable_worker_verify
VerifyClosesPart(n, part) == ~part.held

\* Close the table's stable handle, to check its file.
\* WiredTiger: schema_worker.c, __wt_exclusive_handle_operation
VerifyEffect(n, call) ==
    IF HasPart(n, call.table) /\ VerifyClosesPart(n, Part(n, call.table)) THEN Reopened(n, call.table) ELSE n

\* Whether eviction releases a held part ahead of the checkpoint that will.
\* WiredTiger: conn_layered.c, __wt_disagg_btree_publish_for_eviction
EvictionReleasesPart(n, part) ==
    IsLeader(n) /\ ~InWindow(n) /\ part.createEpoch # None /\ part.createEpoch <= n.stableEpoch

\* Eviction takes no page of a held part, and a page that it does take can be read again.
\* WiredTiger: conn_layered.c, __wt_disagg_btree_publish_for_eviction
EvictEffect(n, call) ==
    IF HasPart(n, call.table) /\ EvictionReleasesPart(n, Part(n, call.table))
    THEN [n EXCEPT !.tables[call.table].stable.held = FALSE] ELSE n
=============================================================================
