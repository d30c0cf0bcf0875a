------------------------------ MODULE MCServer ------------------------------
(* x *)
EXTENDS MCBounds

\* The server gives the next place in its log to an operation or a row, and so keeps none in reserve.
ServerRoom(w) ==
    LET tip == LastOf(LoggedRows(w) \cup {w.top, w.shared.ts, w.node.stableTs, w.boundary})
        next == Min(tip + 1, MaxEpoch)
        awaited == \E t \in DOMAIN w.log : \E op \in Range(w.log[t]) : op.epoch = None
    IN [ClientRoom(w) EXCEPT !.epochs = 1 .. next, !.timestamps = 1 .. tip,
                             !.commits = If(@ # {} /\ tip < MaxEpoch, {next}),
                             !.boundaries = {tip} \cup If(awaited, {next})]

\* The server gives each table a new name, writes to it once it is published, and drops it once a
\* checkpoint has all of it.
ServerMayIssue(w, t, op, room) ==
    LET ops == w.log[t] IN
    CASE op = "create" -> t \in room.unused
      [] op = "write" -> ~OwesPublish(w.progress[t])
      [] op = "drop" -> w.covered[t] = Len(ops) /\ \A row \in RowsAhead(ops, 1) : row <= w.shared.ts

\* The server's stable epoch follows its stable timestamp, and so does its boundary.
ServerSetCalls(w, room) ==
    LET n == w.node IN
    If(IsLeader(n) \/ Has("eager"),
       {SetCall(x, x, Absent, Absent) : x \in {x \in StableTimestamps(n, room) : x > n.stableEpoch}})
    \cup If(Has("window") /\ IsLeader(n) /\ ~InWindow(n), {SetCall(Absent, Absent, x, x) : x \in room.boundaries})

\* The server starts at epoch 1.
ServerFirstSet(n) == SetCall(1, Max(1, n.last.ts), Absent, Absent)
=============================================================================
