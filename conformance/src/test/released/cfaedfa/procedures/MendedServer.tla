---------------------------- MODULE MendedServer ----------------------------
\* What the server would have to do to escape each of its deaths in docs/findings.md.
EXTENDS Log

MakesSafe == {"server"}

RestoredObligations == {"no-drop-inside-step-up"}

RetriesPickup(w) == TRUE

\* A former leader may hold a part that no checkpoint has. The next leader can build that table again,
\* or give its id to another.
LOCAL MustRestart(w) ==
    /\ ~IsLeader(w.node) /\ w.node.last.seq # w.shared.seq
    /\ \E t \in Names(w.node) : HasPart(w.node, t) /\ w.node.last.tables[t] = Nil

AddedObligations(w, everyone, call) == <<
    Must("restart-if-holding", "restarts a former leader that has a part which its last checkpoint lacks",
         call.op \in {"pickup", "pickup_begin", "pickup_defer"} => ~MustRestart(w)) >>

MakesWhenCalm(w, everyone, call, usual) == IF call.op = "close" THEN MustRestart(w) ELSE usual
=============================================================================
