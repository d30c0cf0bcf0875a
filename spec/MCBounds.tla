------------------------------ MODULE MCBounds ------------------------------
(***************************************************************************)
(* The constants that a scope sets, and the values that they leave the     *)
(* client to choose from. A scope is a TLC configuration: a model that is  *)
(* small enough to search to its end.                                      *)
(*                                                                         *)
(* The bounds limit which calls the client makes. They never limit which   *)
(* states TLC keeps, so no transition is cut off unseen.                   *)
(***************************************************************************)
EXTENDS History

CONSTANTS
    NodeCount, TableCount,
    MaxOps,     \* how many creates and drops the log may have.  Role changes, restarts and
                \* checkpoints have no bound.
    MaxRows,
    MaxEpoch,   \* at least 1 + MaxOps.  Each further epoch is one that no operation has to use.
    Mode,       \* "epoch", "legacy", "mixed" (a node may start in either) or "server" (epoch mode as
                \* MongoDB's server drives it)
    Features,   \* what else the client does: see ClientFeatures
    Lapses,     \* the obligations that a history may break, though only one in each history
    Waived      \* the obligations that even the careful client does not keep

ASSUME Features \subseteq KnownFeatures

Nodes == 1 .. NodeCount
TableNames == 1 .. TableCount

Has(feature) == feature \in Features

\* The given set if the condition is true, and otherwise the empty set.
When(condition, calls) == IF condition THEN calls ELSE {}

-----------------------------------------------------------------------------
(***************************************************************************)
(* A room is a record of the choices that the bounds leave to a node:      *)
(*   ops           whether another create or drop may be logged            *)
(*   unused        the names that the server may give to a new table       *)
(*   epochs        the epochs for a publish or a boundary                  *)
(*   stableEpochs  the values for a stable epoch outside a window          *)
(*   timestamps    the values for a stable timestamp                       *)
(*   commits       the timestamps for a new row                            *)
(*   boundaries    the timestamps for a boundary                           *)
(***************************************************************************)
LoggedRows(w) == UNION {RowsAhead(w.log[t], 1) : t \in DOMAIN w.log}

\* The highest epochs are reserved for the operations that are still to come, so the client never runs
\* out of epochs.
ClientRoom(w) ==
    LET ops == UNION {{<<t, i>> : i \in DOMAIN w.log[t]} : t \in DOMAIN w.log}
        waiting == Cardinality({op \in ops : w.log[op[1]][op[2]].epoch = None})
        toCome == MaxOps - Cardinality(ops)
        rows == Cardinality(LoggedRows(w))
    IN [ops |-> toCome > 0, unused |-> {t \in DOMAIN w.log : w.log[t] = <<>>},
        epochs |-> 1 .. MaxEpoch - toCome, stableEpochs |-> 1 .. MaxEpoch - toCome - waiting,
        timestamps |-> 1 .. 1 + rows, commits |-> When(rows < MaxRows, {2 + rows}), boundaries |-> {1 + rows}]

\* The client offers no stable timestamp that moves back or passes the boundary, since the engine would
\* refuse it at once.
StableTimestamps(n, room) == {ts \in room.timestamps : ts >= n.stableTs /\ (InWindow(n) => ts <= n.stepDownTs)}
=============================================================================
