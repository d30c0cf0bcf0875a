------------------------------ MODULE Trimming ------------------------------
(***************************************************************************)
(* Removes old operations from the start of the client's log. The harness  *)
(* does so while it follows a long scenario or log, because each reuse of  *)
(* a table's name would otherwise make the calls on that table slower.     *)
(* Normal.tla removes operations too, by a condition of its own. Here w is *)
(* the whole world.                                                        *)
(***************************************************************************)
EXTENDS State

\* A node's progress once gone[t] operations are removed from the start of each table's log.
ProgressBeyond(progress, gone) ==
    [t \in DOMAIN progress |->
        LET Less(count) == Max(0, count - gone[t]) IN
        [progress[t] EXCEPT !.applied = Less(@), !.published = Less(@), !.covered = Less(@), !.earlier = Less(@),
                            !.begun = Less(@), !.unbuilt = {<<Less(create[1]), create[2]>> : create \in @}]]

\* The world without those operations.
WithoutOldest(w, gone) ==
    [w EXCEPT !.log = [t \in DOMAIN @ |-> SubSeq(@[t], gone[t] + 1, Len(@[t]))],
              !.covered = [t \in DOMAIN @ |-> @[t] - gone[t]],
              !.progress = [a \in DOMAIN @ |-> ProgressBeyond(@[a], gone)]]

LOCAL HasPassed(p, i) == p.applied > i /\ p.published > i /\ p.covered > i

\* Whether the drop at position i of t's log, and its create, can go. The newest checkpoint and every node
\* must have passed the next create. Both must also be due whenever that create is, so that removing them
\* does not change what is due at any epoch.
LOCAL CanGo(w, t, i) ==
    LET ops == w.log[t] IN
    /\ w.covered[t] > i
    /\ \A j \in {i - 1, i} : ops[j].legacy \/ (ops[j].epoch # None /\ ops[j].epoch <= ops[i + 1].epoch)
    /\ \A a \in DOMAIN w.nodes :
           LET p == w.progress[a][t] IN
           /\ HasPassed(p, i)
           /\ \A count \in {p.earlier, p.begun} : count = 0 \/ count > i
           /\ \A create \in p.unbuilt : create[1] > i

\* The world in which each table's log starts at the first pair that cannot go.
WithShortLogs(w) ==
    LET Pairs(t) == CHOOSE n \in 0 .. Len(w.log[t]) :
                        ~CanGo(w, t, 2 * n + 2) /\ \A m \in 1 .. n : CanGo(w, t, 2 * m)
    IN WithoutOldest(w, [t \in DOMAIN w.log |-> 2 * Pairs(t)])

\* Whether node a's call has left the node or the newest checkpoint before the first operation in t's log.
\* If that log was shortened, they need operations that are gone, and the harness starts again without
\* trimming. A follower that has only just opened has no place in the log yet.
IsBeforeLog(w, a, call, t) ==
    \/ w.covered[t] = 0
    \/ w.nodes[a] # Nil /\ call.op # "open_follower" /\ ~HasPassed(w.progress[a][t], 0)
=============================================================================
