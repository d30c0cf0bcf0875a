----------------------------- MODULE MCUnbounded -----------------------------
(***************************************************************************)
(* The model's client, with no bound on epochs, timestamps or the length   *)
(* of a history.  MaxOps and MaxRows bound only what is outstanding: not   *)
(* yet in the newest checkpoint and in every node's last one.              *)
(*                                                                         *)
(* A state keeps its true log and numbers, so every path is a history that *)
(* an engine can run.  It is the view that makes the states finite.        *)
(***************************************************************************)
EXTENDS MCClient, Normal

\* A queue that is wrong could grow for ever, and a normal form keeps no order of issue.
ASSUME Has("brief") /\ Has("any-order") /\ ~Has("run-on") /\ ~Has("slow-start") /\ Mode \in {"epoch", "server"}

Outline(w) == Nameless(Normal(w))

openView == <<Outline(world), lapse, broken, ended>>

\* How far the next number lies above all others.  If a gap is ever halved to nothing, TLC stops with an
\* error.
LOCAL Stride == 4096
LOCAL Beyond(numbers) == (LastOf(numbers) \div Stride + 1) * Stride
LOCAL Between(low, high) == CHOOSE x \in {(low + high) \div 2} : x > low

\* One number for each way in which a new one can compare with these.  None below them all is of use.
Choices(numbers) ==
    numbers \cup {Beyond(numbers)}
    \cup {Between(LastOf({y \in numbers : y < x}), x) : x \in {x \in numbers : \E y \in numbers : y < x}}

\* The part of a room that is the same for all nodes.  With no rows, the careful client's timestamps
\* stand still.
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

\* The engine refuses a row under the boundary, and a boundary in the past, at the call.
LOCAL OpenRoom(own, opening) ==
    LET n == own.node IN
    [opening EXCEPT !.commits = {ts \in @ : ts > n.stepDownTs},
                    !.boundaries = {ts \in @ : ts >= Max(n.stableTs, n.durableTs)}]

OpenCalls(own, first, opening) == CallsWithin(own, first, LAMBDA w : OpenRoom(w, opening))
OpenOptions(own, everyone, first, opening) == OptionsAmong(own, everyone, OpenCalls(own, first, opening))

OpenNext ==
    \E opening \in {Opening(world)} :
        NextAmong(LAMBDA own, everyone, first : OpenOptions(own, everyone, first, opening))

OpenSpec == Init /\ [][OpenNext]_vars
=============================================================================
