------------------------------ MODULE MCServer ------------------------------
(***************************************************************************)
(* How MongoDB's server differs from the general client of MCClient.tla,   *)
(* which uses these definitions when Mode is "server". The server takes    *)
(* its epochs and its timestamps from one counter: each is a position in   *)
(* its replicated log.                                                     *)
(***************************************************************************)
EXTENDS MCBounds

\* The server gives each operation or row the next position in its log, so it reserves no epochs.
ServerRoom(w) ==
    LET tip == LastOf(LoggedRows(w) \cup {w.top, w.shared.ts, w.node.stableTs, w.boundary})
        next == Min(tip + 1, MaxEpoch)
        awaited == \E t \in DOMAIN w.log : \E op \in Range(w.log[t]) : op.epoch = None
    IN [ClientRoom(w) EXCEPT !.epochs = 1 .. next, !.timestamps = 1 .. tip,
                             !.commits = When(@ # {} /\ tip < MaxEpoch, {next}),
                             !.boundaries = {tip} \cup When(awaited, {next})]

\* The server gives each table a new name. It writes to a table only once the create is published, and
\* drops it only once a checkpoint has the table and all its rows.
ServerMayIssue(w, t, op, room) ==
    LET ops == w.log[t] IN
    CASE op = "create" -> t \in room.unused
      [] op = "write" -> ~OwesPublish(w.progress[t])
      [] op = "drop" -> w.covered[t] = Len(ops) /\ \A row \in RowsAhead(ops, 1) : row <= w.shared.ts

\* The server always sets an epoch and a timestamp to the same value, both as stable values and as a
\* boundary.
ServerSetCalls(w, room) ==
    LET n == w.node IN
    When(IsLeader(n) \/ Has("eager"),
         {SetCall(x, x, Absent, Absent) : x \in {x \in StableTimestamps(n, room) : x > n.stableEpoch}})
    \cup When(Has("window") /\ IsLeader(n) /\ ~InWindow(n), {SetCall(Absent, Absent, x, x) : x \in room.boundaries})

\* After a start the server sets its stable epoch to 1, whatever the epoch of its checkpoint.
ServerFirstSet(n) == SetCall(1, Max(1, n.last.ts), Absent, Absent)
=============================================================================
