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
    << Guard("reserved-value",
             Reserved(call.stableEpoch) \/ Reserved(call.stableTs)
                 \/ Reserved(call.stepDownTs) \/ Reserved(call.stepDownEpoch), "EINVAL"),
       Guard("boundary-on-follower", Given(call.stepDownTs) /\ ~IsLeader(n), "EINVAL"),
       Guard("boundary-already-set", Given(call.stepDownTs) /\ InWindow(n), "EINVAL"),
       Guard("boundary-epoch-alone", Given(call.stepDownEpoch) /\ ~Given(call.stepDownTs), "EINVAL"),
       Guard("boundary-epoch-in-legacy-mode", Given(call.stepDownEpoch) /\ ~InEpochMode(n), "EINVAL"),
       Guard("stable-moves-back",
             Below(call.stableTs, n.stableTs) \/ Below(call.stableEpoch, n.stableEpoch), "EINVAL"),
       Guard("stable-below-checkpoint", IsLeader(n) /\ Below(call.stableEpoch, n.last.epoch), "EINVAL"),
       Guard("boundary-in-the-past", Below(call.stepDownTs, Max(n.stableTs, n.durableTs)), "EINVAL"),
       Guard("stable-past-boundary", InWindow(n) /\ call.stableTs > n.stepDownTs, "EINVAL"),
       Guard("boundary-below-stable-epoch",
             Below(call.stepDownEpoch, IF Given(call.stableEpoch) THEN call.stableEpoch ELSE n.stableEpoch),
             "EINVAL"),
       Guard("stable-epoch-past-boundary",
             n.stepDownEpoch # None /\ call.stableEpoch > n.stepDownEpoch, "EINVAL") >>

\* Store the values that the call gives.
\* WiredTiger: txn_timestamp.c, __wt_txn_global_set_timestamp
SetEffect(n, call) ==
    LET Or(value, old) == IF Given(value) THEN value ELSE old IN
    [n EXCEPT !.stableEpoch = Or(call.stableEpoch, @), !.stableTs = Or(call.stableTs, @),
              !.stepDownTs = Or(call.stepDownTs, @), !.stepDownEpoch = Or(call.stepDownEpoch, @)]
=============================================================================
