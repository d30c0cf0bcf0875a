------------------------------ MODULE Failures ------------------------------
(***************************************************************************)
(* A create, drop, pickup or checkpoint can fail after its guards have     *)
(* passed and part of its work is done. A pickup fails during Merge, and a *)
(* checkpoint during Finish. The call's option "fail" makes this happen.   *)
(***************************************************************************)
EXTENDS State

\* The outcome of a call that fails midway. The last guard always fires, so the call never succeeds.
\* WiredTiger: checkpoint_txn.c, __checkpoint_db_internal
FailureGuards(n, call) ==
    << \* The checkpoint has already taken entries off the queue, and cannot put them back. If the node
       \* went on, its next checkpoint would lack their tables.
       Guard("checkpoint-failed", call.op = "checkpoint", "panic"),
       \* Any other call returns an error, and the client makes it again.
       Guard("failed-midway", TRUE, "EBUSY") >>

\* The node after a call has failed midway. It is unchanged, because changes to the tables are undone and
\* the queue is changed last. For a checkpoint, n is the node after Begin.
\* WiredTiger: schema_drop.c, __drop_layered; conn_layered_checkpoint_pick_up.c, __disagg_merge_checkpoint_meta
FailureEffect(n, newest, call) == n
=============================================================================
