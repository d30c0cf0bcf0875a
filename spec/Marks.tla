------------------------------- MODULE Marks -------------------------------
(***************************************************************************)
(* The set call, by which the client moves a node's four marks: the stable *)
(* epoch and timestamp, and the step-down boundary in both spaces.  It     *)
(* never looks at the queue: that is left to the client's obligations.     *)
(***************************************************************************)
EXTENDS State

LOCAL Below(value, limit) == Given(value) /\ value < limit
LOCAL Reserved(value) == value = None \/ value = Unpublished

\* What refuses a set.  Each guard reads the node as it was before the call.
\* WiredTiger: txn_timestamp.c, __wt_txn_global_set_timestamp
SetGuards(n, call) ==
    << \* None would unset a mark, and put the node back in legacy mode. A stable epoch of Unpublished
       \* would cover entries that have no epoch yet.
       Guard("reserved-value",
             Reserved(call.stableEpoch) \/ Reserved(call.stableTs)
                 \/ Reserved(call.stepDownTs) \/ Reserved(call.stepDownEpoch), "EINVAL"),
       \* Only a step-down clears a boundary, so this one would open a window in the node's next term,
       \* whose creates would get no part.
       Guard("boundary-on-follower", Given(call.stepDownTs) /\ ~IsLeader(n), "EINVAL"),
       \* Entries and rows have already been sorted to either side of the first one.
       Guard("boundary-already-set", Given(call.stepDownTs) /\ InWindow(n), "EINVAL"),
       \* The timestamp opens the window. Without it, operations above the epoch would build parts that the
       \* next leader builds again.
       Guard("boundary-epoch-alone", Given(call.stepDownEpoch) /\ ~Given(call.stepDownTs), "EINVAL"),
       \* No stable epoch could ever reach it, so the step-down would panic.
       Guard("boundary-epoch-in-legacy-mode", Given(call.stepDownEpoch) /\ ~InEpochMode(n), "EINVAL"),
       \* A checkpoint may have claimed the higher value. Below it, a publish or a commit would be accepted
       \* that no checkpoint will ever take in.
       Guard("stable-moves-back",
             Below(call.stableTs, n.stableTs) \/ Below(call.stableEpoch, n.stableEpoch), "EINVAL"),
       \* The leader's next checkpoint would go back in epochs, or else panic far from this call.
       Guard("stable-below-checkpoint", IsLeader(n) /\ Below(call.stableEpoch, n.last.epoch), "EINVAL"),
       \* Rows above it are already in stable parts alone, where the step-down discards them.
       Guard("boundary-in-the-past", Below(call.stepDownTs, Max(n.stableTs, n.durableTs)), "EINVAL"),
       \* A checkpoint there would claim window rows, which belong to the next leader.
       Guard("stable-past-boundary", InWindow(n) /\ call.stableTs > n.stepDownTs, "EINVAL"),
       \* The stable epoch cannot come back to it, so the step-down would panic.
       Guard("boundary-below-stable-epoch",
             Below(call.stepDownEpoch, IF Given(call.stableEpoch) THEN call.stableEpoch ELSE n.stableEpoch),
             "EINVAL"),
       \* A checkpoint there would claim window creates, which have no part to store.
       Guard("stable-epoch-past-boundary",
             n.stepDownEpoch # None /\ call.stableEpoch > n.stepDownEpoch, "EINVAL") >>

\* Store the values that the call gives.
\* WiredTiger: txn_timestamp.c, __wt_txn_global_set_timestamp
SetEffect(n, call) ==
    LET Or(value, old) == IF Given(value) THEN value ELSE old IN
    [n EXCEPT !.stableEpoch = Or(call.stableEpoch, @), !.stableTs = Or(call.stableTs, @),
              !.stepDownTs = Or(call.stepDownTs, @), !.stepDownEpoch = Or(call.stepDownEpoch, @)]
=============================================================================
