------------------------------- MODULE Marks -------------------------------
(***************************************************************************)
(* The set call, which is WiredTiger's set_timestamp. With it the client   *)
(* moves four values, called the node's marks: the stable epoch, the       *)
(* stable timestamp, and the epoch and the timestamp of the step-down      *)
(* boundary.                                                               *)
(*                                                                         *)
(* A set never looks at the queue. It is the client's job not to raise the *)
(* stable epoch past an operation that it has yet to publish.              *)
(***************************************************************************)
EXTENDS State

LOCAL Below(value, limit) == Given(value) /\ value < limit
LOCAL Reserved(value) == value = None \/ value = Unpublished

\* The guards of a set. Each one reads the node as it was before the call.
\* WiredTiger: txn_timestamp.c, __wt_txn_global_set_timestamp
SetGuards(n, call) ==
    << \* None would unset a mark, which for the stable epoch would put the node back in legacy mode. A
       \* stable epoch of Unpublished would cover entries that have no epoch yet.
       Guard("reserved-value",
             Reserved(call.stableEpoch) \/ Reserved(call.stableTs)
                 \/ Reserved(call.stepDownTs) \/ Reserved(call.stepDownEpoch), "EINVAL"),
       \* Only a step-down clears a boundary. This one would still be set when the node next leads, and
       \* its creates would then build no parts.
       Guard("boundary-on-follower", Given(call.stepDownTs) /\ ~IsLeader(n), "EINVAL"),
       \* Entries and rows have already been placed on one side or the other of the first boundary.
       Guard("boundary-already-set", Given(call.stepDownTs) /\ InWindow(n), "EINVAL"),
       \* Only the timestamp opens the window. Without it, creates above the boundary's epoch would build
       \* parts, and the next leader would build them again.
       Guard("boundary-epoch-alone", Given(call.stepDownEpoch) /\ ~Given(call.stepDownTs), "EINVAL"),
       \* A node in legacy mode has no stable epoch to raise to the boundary, so its step-down would
       \* panic.
       Guard("boundary-epoch-in-legacy-mode", Given(call.stepDownEpoch) /\ ~InEpochMode(n), "EINVAL"),
       \* A checkpoint may already have been taken at the higher value. After moving back, the node would
       \* accept a publish or a commit that this checkpoint should have contained.
       Guard("stable-moves-back",
             Below(call.stableTs, n.stableTs) \/ Below(call.stableEpoch, n.stableEpoch), "EINVAL"),
       \* The leader's next checkpoint would have a lower epoch than its last, and would panic long after
       \* this call.
       Guard("stable-below-checkpoint", IsLeader(n) /\ Below(call.stableEpoch, n.last.epoch), "EINVAL"),
       \* Rows above this boundary have already been written to stable parts only, and the step-down
       \* would discard them.
       Guard("boundary-in-the-past", Below(call.stepDownTs, Max(n.stableTs, n.durableTs)), "EINVAL"),
       \* A checkpoint above the boundary would cover rows of the window, which are the next leader's to
       \* save.
       Guard("stable-past-boundary", InWindow(n) /\ call.stableTs > n.stepDownTs, "EINVAL"),
       \* The stable epoch cannot move back to this boundary, so the step-down would panic.
       Guard("boundary-below-stable-epoch",
             Below(call.stepDownEpoch, IF Given(call.stableEpoch) THEN call.stableEpoch ELSE n.stableEpoch),
             "EINVAL"),
       \* A checkpoint above the boundary would cover creates of the window, which have no part to store.
       Guard("stable-epoch-past-boundary",
             n.stepDownEpoch # None /\ call.stableEpoch > n.stepDownEpoch, "EINVAL") >>

\* Store the values that the call gives.
\* WiredTiger: txn_timestamp.c, __wt_txn_global_set_timestamp
SetEffect(n, call) ==
    LET Or(value, old) == IF Given(value) THEN value ELSE old IN
    [n EXCEPT !.stableEpoch = Or(call.stableEpoch, @), !.stableTs = Or(call.stableTs, @),
              !.stepDownTs = Or(call.stepDownTs, @), !.stepDownEpoch = Or(call.stepDownEpoch, @)]
=============================================================================
