------------------------------ MODULE Failures ------------------------------
(***************************************************************************)
(* A create, drop, pickup or checkpoint can fail after its guards have     *)
(* passed and part of its work is done: a pickup within Merge, and a       *)
(* checkpoint within Finish.  The environment chooses when.                *)
(***************************************************************************)
EXTENDS State

\* How a call ends that fails midway.  The last guard always fires.
\* WiredTiger: checkpoint_txn.c, __checkpoint_db_internal
FailureGuards(n, call) ==
    << \* Nothing can put the drained entries back, so the next checkpoint would lack their tables.
       Guard("checkpoint-failed", call.op = "checkpoint", "panic"),
       \* The client makes the call again.
       Guard("failed-midway", TRUE, "EBUSY") >>

\* What a call that fails midway leaves behind: nothing.  Its changes to the tables are undone, and
\* the queue changes last.  For a checkpoint, n is the node after Begin.
\* WiredTiger: schema_drop.c, __drop_layered; conn_layered_checkpoint_pick_up.c, __disagg_merge_checkpoint_meta
FailureEffect(n, newest, call) == n
=============================================================================
