---- MODULE UsersRule ----
\* Its helpers have names that a later spec might be tempted to take.
extends State
LOCAL Old == INSTANCE Rules
LOCAL Base == INSTANCE NoCheckpointFloor

LOCAL TypeOK(n) == n.ext.ledCount >= 0
LOCAL Nodes == {"leader", "follower"}
LOCAL Entries(n, t) == Len(n.queue[t])

NodeExt == [ledCount |-> 0]
StepUpEffect(n, call) == [Old!StepUpEffect(n, call) EXCEPT !.ext.ledCount = 1]
CreateGuards(n, call) ==
    << Guard("odd-node", ~TypeOK(n) \/ n.role \notin Nodes \/ Entries(n, call.table) > 100, "EINVAL") >>
====
