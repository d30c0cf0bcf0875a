------------------------------- MODULE Locks -------------------------------
(***************************************************************************)
(* What can interleave.  A half-done checkpoint or pickup keeps the        *)
(* checkpoint lock, and a half-done publish keeps the schema lock.  A call *)
(* that needs a kept lock is blocked; any other can fall in between.       *)
(* The timestamp and queue locks are never kept between steps, so they     *)
(* show only as the atomicity of a step.                                   *)
(***************************************************************************)
EXTENDS State

\* The phases of a pickup, grouped into atomic steps.  One hold of the schema lock leaves no gap for
\* a publish.
\* WiredTiger: conn_layered_checkpoint_pick_up.c
PickupHolds == << Hold(<<"merge", "record", "prune">>, TRUE) >>

\* The phases of a publish, grouped into atomic steps.  It reads the last checkpoint's epoch before
\* it takes the queue lock.
\* WiredTiger: conn_layered.c, __wt_disagg_shared_metadata_queue_publish
PublishHolds == << Hold(<<"check">>, TRUE), Hold(<<"stamp">>, TRUE) >>

\* The locks that a call must take, of "checkpoint" and "schema".
LocksNeeded(n, call) ==
    LET Of(hold) == IF hold.schemaLock THEN {"schema"} ELSE {} IN
    CASE call.op \in {"drop", "step_up", "step_down", "checkpoint", "checkpoint_begin", "pickup", "verify"}
             -> {"checkpoint", "schema"}
      [] call.op \in {"create", "checkpoint_finish"} -> {"schema"}
      [] call.op \in {"publish", "publish_begin"} -> Of(PublishHolds[1])
      [] call.op = "pickup_begin" -> {"checkpoint"} \cup Of(PickupHolds[1])
      [] call.op = "pickup_next" -> Of(PickupHolds[n.pickingUp.holdsDone + 1])
      [] call.op = "set" -> IF Given(call.stepDownTs) THEN {"schema"} ELSE {}
      [] OTHER -> {}

\* The locks that the node's half-done calls keep.  A deferred pickup has yet to take any.
LocksKept(n) ==
    (IF n.checkpointing # Nil \/ (n.pickingUp # Nil /\ n.pickingUp.holdsDone > 0) THEN {"checkpoint"} ELSE {})
        \cup (IF n.publishing # Nil /\ PublishHolds[1].schemaLock THEN {"schema"} ELSE {})
=============================================================================
