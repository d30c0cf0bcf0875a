----------------------------- MODULE MCLiveness -----------------------------
(***************************************************************************)
(* Liveness for the careful client.  Nothing becomes durable while leaders *)
(* keep crashing, so the fairness assumed is:                              *)
(*   1. at some point the cluster turns calm: no more new operations,      *)
(*      rows, windows, crashes or unplanned step-downs;                    *)
(*   2. the client does not idle for ever while it has a call to make that *)
(*      would change something (weak fairness of its calls as a whole).    *)
(***************************************************************************)
EXTENDS MCClient

VARIABLE calm

\* Not the view that ignores the nodes' names: liveness is unsound under symmetry.
liveView == Key(<<plainView, calm>>)

IsCalm(w, call) ==
    CASE call.op \in {"create", "drop"} -> w.progress[call.table].applied < Len(w.log[call.table])
      [] call.op = "write" -> call.ts \in RowsAhead(w.log[call.table], 1)
      [] call.op = "set" -> ~Given(call.stepDownTs)
      [] call.op = "step_down" -> InWindow(w.node)
      \* The one restart that an obligation asks for.
      [] call.op = "close" -> ~RestartIfBuiltTwice(w)
      [] OTHER -> TRUE

LiveNext ==
    \/ ~calm /\ Next /\ UNCHANGED calm
    \/ ~calm /\ calm' = TRUE /\ mover' = 0 /\ step' = Nil /\ UNCHANGED plainView
    \/ calm /\ Move(IsCalm) /\ UNCHANGED calm

\* This is ~ENABLED <<LiveNext>>_liveView once calm, which TLC would evaluate without caching any LET.
Idle ==
    LET owns == [a \in Nodes |-> Own(world, a)] IN
    calm /\ (ended \/ \A a \in Movers(owns) : \A option \in Options(owns[a], Everyone(world), a = 1) :
                IsCalm(owns[a], option.call) =>
                    Advance(world, a, Act(owns[a], option.call, Nil, option.breaches)) = world)

LiveSpec ==
    /\ Init /\ calm = FALSE /\ [][LiveNext]_<<liveView, mover, step>>
    /\ <>[]calm
    /\ []<>Idle \/ []<><<TRUE>>_liveView

\* A history that ended has broken a safety promise, which is reported as such.
KeepsLiveness == <>[](ended \/ Stalled(world) = {})
=============================================================================
