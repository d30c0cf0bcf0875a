------------------------------ MODULE Cluster ------------------------------
(***************************************************************************)
(* Several nodes around one shared storage. The state of the whole cluster *)
(* is called a world, and has at least these fields:                       *)
(*   nodes[a]   the state of node a, or Nil if it is closed                *)
(*   shared     the newest checkpoint                                      *)
(*                                                                         *)
(* An id that nothing refers to is given out again, and sequence numbers   *)
(* are replaced by their ranks. So the set of worlds is finite, however    *)
(* many checkpoints, leaders and restarts a history has.                   *)
(***************************************************************************)
EXTENDS Engine, AddedNumbers

LOCAL StoredIds(tables) == {tables[t].id : t \in {t \in DOMAIN tables : tables[t] # Nil}}

\* Every id that a node refers to.
NodeIds(n) ==
    IF n = Nil THEN {}
    ELSE UNION {{n.queue[t][i].id : i \in DOMAIN n.queue[t]} \cup (IF HasPart(n, t) THEN {Part(n, t).id} ELSE {})
                    : t \in Names(n)}
         \cup StoredIds(n.last.tables)
         \cup (IF n.pickingUp = Nil THEN {} ELSE StoredIds(n.pickingUp.checkpoint.tables))
         \cup AddedIds(n)

\* AddedNumbers looks inside nodes. Wrapping the shared checkpoint as a node's last one lets it look
\* there too.
LOCAL AsInANode(K) == [last |-> K]

IdsInUse(w) ==
    StoredIds(w.shared.tables) \cup AddedIds(AsInANode(w.shared))
        \cup UNION {NodeIds(w.nodes[a]) : a \in DOMAIN w.nodes}

\* The smallest id that is not in use.
LeastIdBeside(used) == CHOOSE id \in 1 .. Cardinality(used) + 1 : id \notin used /\ 1 .. id - 1 \subseteq used

\* Every sequence number that a node refers to.
SeqsOf(n) ==
    IF n = Nil THEN {}
    ELSE AddedSeqs(n) \cup IF n.pickingUp = Nil THEN {n.last.seq} ELSE {n.last.seq, n.pickingUp.checkpoint.seq}
LOCAL Rank(seq, seqs) == Cardinality({other \in seqs : other < seq})
Ranked(n, seqs) ==
    IF n = Nil THEN n
    ELSE IF n.pickingUp = Nil THEN [AddedRanked(n, seqs) EXCEPT !.last.seq = Rank(@, seqs)]
    ELSE [AddedRanked(n, seqs) EXCEPT !.last.seq = Rank(@, seqs), !.pickingUp.checkpoint.seq = Rank(@, seqs)]

\* The world with its sequence numbers replaced by 0, 1, 2 and so on, in the same order.
Renumbered(w) ==
    LET seqs == {0, w.shared.seq} \cup AddedSeqs(AsInANode(w.shared))
                    \cup UNION {SeqsOf(w.nodes[a]) : a \in DOMAIN w.nodes}
    IN IF Cardinality(seqs) = w.shared.seq + 1 THEN w
       ELSE [w EXCEPT !.shared = [AddedRanked(AsInANode(@), seqs).last EXCEPT !.seq = Rank(@, seqs)],
                      !.nodes = [a \in DOMAIN @ |-> Ranked(@[a], seqs)]]

(***************************************************************************)
(* A test can supply a pickup with a checkpoint that no node wrote. The    *)
(* argument given is then [older, ts, epoch, tables], and otherwise Nil.   *)
(* If older is true, the checkpoint is numbered below the node's last one, *)
(* and only that call sees it. Otherwise it becomes the newest in shared   *)
(* storage.                                                                *)
(***************************************************************************)
Newest(shared, n, given) ==
    IF given = Nil THEN shared
    ELSE [shared EXCEPT !.seq = IF given.older THEN n.last.seq - 1 ELSE @ + 1,
                        !.ts = given.ts, !.epoch = given.epoch, !.tables = given.tables]
Supplied(w, n, given) == IF given = Nil \/ given.older THEN w ELSE [w EXCEPT !.shared = Newest(@, n, given)]

\* Tell the engine that the checkpoint was supplied, so that it checks it for duplicate file ids.
MarkedIfSupplied(call, given) == IF given = Nil THEN call ELSE [call EXCEPT !.supplied = TRUE]

\* Node a makes a call. The value has the world afterwards, and the result of Step.
Perform(w, a, call, given) ==
    LET n == w.nodes[a]
        result == Step(n, Newest(w.shared, n, given), MarkedIfSupplied(call, given))
        moved == [Supplied(w, n, given) EXCEPT !.nodes[a] = result.node]
    IN [world |-> IF result.wrote THEN [moved EXCEPT !.shared = result.node.last] ELSE moved, result |-> result]
=============================================================================
