----------------------------- MODULE MCLiveness -----------------------------
(***************************************************************************)
(* Liveness for the careful client.  Nothing becomes durable while leaders *)
(* keep crashing, so the fairness assumed is:                              *)
(*   1. at some point the cluster turns calm: no more new operations,      *)
(*      rows, windows, crashes, failures or unplanned step-downs;          *)
(*   2. the client does not idle for ever while it has a call to make that *)
(*      would change something (weak fairness of its calls as a whole);    *)
(*   3. it takes a checkpoint only when it has nothing else to do.  Under  *)
(*      rules that skip none, it could otherwise do nothing but that.      *)
(***************************************************************************)
EXTENDS MCClient, CallNames

VARIABLE calm

\* Not the view that ignores the nodes' names: liveness is unsound under symmetry.
liveView == <<plainView, calm>>

LOCAL IsCalm(w, call) ==
    CASE call.option \in {"fail", "drop"} \/ call.op \in {"sweep", "verify", "evict", "pickup_defer"} -> FALSE
      [] call.op \in {"create", "drop"} ->
             w.progress[call.table].applied < Len(w.log[call.table]) \/ HasLeftover(w.progress[call.table])
      [] call.op = "write" -> call.ts \in RowsAhead(w.log[call.table], 1)
      [] call.op \in {"publish", "publish_begin"} -> OwesPublish(w.progress[call.table])
      [] call.op = "set" -> ~Given(call.stepDownTs)
      [] call.op = "step_down" -> InWindow(w.node)
      \* The one restart that an obligation asks for.
      [] call.op = "close" -> "restart-if-built-twice" \in Breaches(w, {}, Call("pickup"))
      [] OTHER -> TRUE

\* A node's calm calls that keep every obligation and change something.  One that fails counts, so
\* that it is made and reported.
CalmCalls(nodeView, everyone, first) ==
    {call \in Calls(nodeView, first) :
        /\ MakesWhenCalm(nodeView, everyone, [call EXCEPT !.op = NameOfCall(call)], IsCalm(nodeView, call))
        /\ AbortLapses(nodeView, call) = {}
        /\ LET breaches == Breaches(nodeView, everyone, call)
               act == Act(nodeView, call, Nil, breaches)
           IN breaches \subseteq Waived /\ (act.changes \/ act.broken # {})}

\* What a calm client may do next, as pairs of a node and a call.
CalmMoves(w) ==
    LET nodeViews == [a \in DOMAIN w.nodes |-> NodeView(w, a)]
        everyone == Everyone(w)
        all == UNION {{<<a, call>> : call \in CalmCalls(nodeViews[a], everyone, a = 1)} : a \in Movers(nodeViews)}
        pressing == {move \in all : move[2].op \notin {"checkpoint", "checkpoint_begin"}}
    IN IF pressing # {} THEN pressing ELSE all

LiveNext ==
    \/ ~calm /\ Next /\ UNCHANGED calm
    \/ ~calm /\ calm' = TRUE /\ mover' = 0 /\ step' = Nil /\ UNCHANGED plainView
    \/ /\ calm /\ ~ended /\ UNCHANGED <<calm, lapse>>
       /\ \E move \in CalmMoves(world) : \E nodeView \in {NodeView(world, move[1])} :
              Make(move[1], Act(nodeView, move[2], Nil, Breaches(nodeView, Everyone(world), move[2])))

\* This is ~ENABLED <<LiveNext>>_liveView once calm, which TLC would evaluate without caching any LET.
Idle ==
    calm /\ (ended \/ \A move \in CalmMoves(world) :
                          Advance(world, move[1], Act(NodeView(world, move[1]), move[2], Nil, {})) = world)

LiveSpec ==
    /\ Init /\ calm = FALSE /\ [][LiveNext]_<<liveView, mover, step>>
    /\ <>[]calm
    /\ []<>Idle \/ []<><<TRUE>>_liveView

\* A drop waits for a running checkpoint, and rules that skip none start one again and again.
LOCAL IsAWait(flaw) ==
    flaw.kind = "never-drops" /\ \E a \in Nodes : world.nodes[a] # Nil /\ world.nodes[a].checkpointing # Nil

\* A history that ended has broken a safety promise, which is reported as such.
KeepsLiveness == <>[](ended \/ \A flaw \in Stalled(world) : IsAWait(flaw))
=============================================================================
