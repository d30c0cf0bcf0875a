----------------------------- MODULE MCUnbounded -----------------------------
(***************************************************************************)
(* The client of MCClient.tla, with no bound on epochs, timestamps or the  *)
(* length of a history. MaxOps and MaxRows bound only the operations and   *)
(* rows that are outstanding, that is, missing from the newest checkpoint  *)
(* or from some node's last one.                                           *)
(*                                                                         *)
(* A state keeps its whole log and its real numbers, so every path is a    *)
(* history that an engine can run. The search still ends, because TLC's    *)
(* view of a state is its normal form (see Normal.tla), and there are only *)
(* finitely many of those.                                                 *)
(***************************************************************************)
EXTENDS MCClient, Normal

\* A history must end at a wrong queue, which could otherwise grow for ever. Epochs must be allowed in
\* any order, because a normal form does not record the order in which operations were issued.
ASSUME Has("brief") /\ Has("any-order") /\ ~Has("run-on") /\ ~Has("slow-start") /\ Mode \in {"epoch", "server"}

Outline(w) == Nameless(Normal(w))

openView == <<Outline(world), lapse, broken, ended>>

\* A new highest number is a multiple of Stride, which leaves gaps for later numbers. A number in a gap
\* halves it. If a gap ever runs out, CHOOSE fails and TLC stops with an error.
LOCAL Stride == 4096
LOCAL Beyond(numbers) == (LastOf(numbers) \div Stride + 1) * Stride
LOCAL Between(low, high) == CHOOSE x \in {(low + high) \div 2} : x > low

\* One candidate for each place that a new number can have among these: equal to one, between two, or
\* above all. A number below all of them would be at or below every stable value, and so of no use.
Choices(numbers) ==
    numbers \cup {Beyond(numbers)}
    \cup {Between(LastOf({y \in numbers : y < x}), x) : x \in {x \in numbers : \E y \in numbers : y < x}}

\* The choices that are the same for all nodes, as a room (see MCBounds.tla). In a scope with no rows,
\* only the server moves its timestamps.
Opening(whole) ==
    LET w == Trimmed(whole)
        live == Live(w)
        outstanding == UNION {{<<t, i>> : i \in Done(w, t) + 1 .. Len(w.log[t])} : t \in DOMAIN w.log}
        timestamps == IF MaxRows = 0 /\ ~w.server THEN live.timestamps ELSE Choices(live.timestamps)
        last == {Beyond(live.timestamps)}
    IN [ops |-> Cardinality(outstanding) < MaxOps,
        unused |-> {t \in DOMAIN w.log : Done(w, t) = Len(w.log[t])},
        epochs |-> Choices(live.epochs), stableEpochs |-> Choices(live.epochs), timestamps |-> timestamps,
        commits |-> IF Cardinality({row \in LoggedRows(w) : row > DoneTs(w)}) >= MaxRows THEN {}
                    ELSE IF w.server THEN last ELSE timestamps \ live.rows,
        boundaries |-> IF w.server THEN last \cup {LastOf(live.timestamps)}
                       ELSE {ts \in timestamps : \A row \in LoggedRows(w) : row <= ts}]

\* One node's room. It leaves out a row at or below the node's boundary, and a boundary in the past,
\* since the engine would refuse them at once.
LOCAL OpenRoom(nodeView, opening) ==
    LET n == nodeView.node IN
    [opening EXCEPT !.commits = {ts \in @ : ts > n.stepDownTs},
                    !.boundaries = {ts \in @ : ts >= Max(n.stableTs, n.durableTs)}]

OpenCalls(nodeView, first, opening) == UsualCalls(nodeView, first, LAMBDA w : OpenRoom(w, opening))
OpenOptions(nodeView, everyone, first, opening) == OptionsAmong(nodeView, everyone, OpenCalls(nodeView, first, opening))

OpenNext ==
    \E opening \in {Opening(world)} :
        NextAmong(LAMBDA nodeView, everyone, first : OpenOptions(nodeView, everyone, first, opening))

OpenSpec == Init /\ [][OpenNext]_vars
=============================================================================
