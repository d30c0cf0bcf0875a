------------------------------ MODULE MCBounds ------------------------------
(* x *)
EXTENDS History

CONSTANTS
    NodeCount, TableCount,
    MaxOps,     \* logged creates and drops.  Terms, restarts and checkpoints have no bound.
    MaxRows,
    MaxEpoch,   \* 1 + MaxOps, and one more for each epoch that no operation need use
    Mode,       \* "epoch", "legacy", "mixed", where each start picks either, or "server", which is epoch
                \* mode as MongoDB's server drives it
    Features,   \* what else the client does: see ClientFeatures
    Lapses,     \* the obligations of which a history may break one
    Waived      \* the obligations that even the careful client does not keep

ASSUME Features \subseteq KnownFeatures

Nodes == 1 .. NodeCount
TableNames == 1 .. TableCount

Has(feature) == feature \in Features
If(condition, calls) == IF condition THEN calls ELSE {}

-----------------------------------------------------------------------------
(***************************************************************************)
(* A room is what the bounds leave to a node:                              *)
(*   ops           whether the log may grow                                *)
(*   unused        the names that the server may give to a table           *)
(*   epochs        for a publish or a boundary                             *)
(*   stableEpochs  for a stable epoch outside a window                     *)
(*   timestamps    for a stable timestamp                                  *)
(*   commits       for a new row                                           *)
(*   boundaries    for a boundary's timestamp                              *)
(***************************************************************************)
LoggedRows(w) == UNION {RowsAhead(w.log[t], 1) : t \in DOMAIN w.log}

\* Epochs are kept in reserve for operations to come, so the client is never stuck for one.
ClientRoom(w) ==
    LET ops == UNION {{<<t, i>> : i \in DOMAIN w.log[t]} : t \in DOMAIN w.log}
        waiting == Cardinality({op \in ops : w.log[op[1]][op[2]].epoch = None})
        toCome == MaxOps - Cardinality(ops)
        rows == Cardinality(LoggedRows(w))
    IN [ops |-> toCome > 0, unused |-> {t \in DOMAIN w.log : w.log[t] = <<>>},
        epochs |-> 1 .. MaxEpoch - toCome, stableEpochs |-> 1 .. MaxEpoch - toCome - waiting,
        timestamps |-> 1 .. 1 + rows, commits |-> If(rows < MaxRows, {2 + rows}), boundaries |-> {1 + rows}]

\* The stable values only rise, and never pass the boundary: the engine checks both at the call.
StableTimestamps(n, room) == {ts \in room.timestamps : ts >= n.stableTs /\ (InWindow(n) => ts <= n.stepDownTs)}
=============================================================================
