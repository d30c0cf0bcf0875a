------------------------------ MODULE Cluster ------------------------------
(***************************************************************************)
(* Nodes around shared storage.  A world w has at least:                   *)
(*   nodes[a]   each node, or Nil                                          *)
(*   shared     the newest checkpoint                                      *)
(* Ids are reused and sequence numbers are kept as ranks.  That makes the  *)
(* set of worlds finite with no bound on checkpoints, terms or restarts.   *)
(***************************************************************************)
EXTENDS Engine, AddedNumbers

LOCAL StoredIds(tables) == {tables[t].id : t \in {t \in DOMAIN tables : tables[t] # Nil}}

NodeIds(n) ==
    IF n = Nil THEN {}
    ELSE UNION {{n.queue[t][i].id : i \in DOMAIN n.queue[t]} \cup (IF HasPart(n, t) THEN {Part(n, t).id} ELSE {})
                    : t \in Names(n)}
         \cup StoredIds(n.last.tables)
         \cup (IF n.pickingUp = Nil THEN {} ELSE StoredIds(n.pickingUp.checkpoint.tables))
         \cup AddedIds(n)

\* A checkpoint has the same added fields in shared storage as it has in a node.
LOCAL AsInANode(K) == [last |-> K]

IdsInUse(w) ==
    StoredIds(w.shared.tables) \cup AddedIds(AsInANode(w.shared)) \cup UNION {NodeIds(w.nodes[a]) : a \in DOMAIN w.nodes}
LeastIdBeside(used) == CHOOSE id \in 1 .. Cardinality(used) + 1 : id \notin used /\ 1 .. id - 1 \subseteq used

SeqsOf(n) ==
    IF n = Nil THEN {}
    ELSE AddedSeqs(n) \cup IF n.pickingUp = Nil THEN {n.last.seq} ELSE {n.last.seq, n.pickingUp.checkpoint.seq}
LOCAL Rank(seq, seqs) == Cardinality({other \in seqs : other < seq})
Ranked(n, seqs) ==
    IF n = Nil THEN n
    ELSE IF n.pickingUp = Nil THEN [AddedRanked(n, seqs) EXCEPT !.last.seq = Rank(@, seqs)]
    ELSE [AddedRanked(n, seqs) EXCEPT !.last.seq = Rank(@, seqs), !.pickingUp.checkpoint.seq = Rank(@, seqs)]

Renumbered(w) ==
    LET seqs == {0, w.shared.seq} \cup AddedSeqs(AsInANode(w.shared))
                    \cup UNION {SeqsOf(w.nodes[a]) : a \in DOMAIN w.nodes}
    IN IF Cardinality(seqs) = w.shared.seq + 1 THEN w
       ELSE [w EXCEPT !.shared = [AddedRanked(AsInANode(@), seqs).last EXCEPT !.seq = Rank(@, seqs)],
                      !.nodes = [a \in DOMAIN @ |-> Ranked(@[a], seqs)]]

(***************************************************************************)
(* A pickup can be given a checkpoint that no node wrote: Nil, or          *)
(* [older, ts, epoch, tables].  An older one is seen by that call alone;   *)
(* any other becomes the newest.                                           *)
(***************************************************************************)
Newest(shared, n, given) ==
    IF given = Nil THEN shared
    ELSE [shared EXCEPT !.seq = IF given.older THEN n.last.seq - 1 ELSE @ + 1,
                        !.ts = given.ts, !.epoch = given.epoch, !.tables = given.tables]
Supplied(w, n, given) == IF given = Nil \/ given.older THEN w ELSE [w EXCEPT !.shared = Newest(@, n, given)]

\* The ids in such a checkpoint number files, which its pickup learns by being given none.
MarkedIfSupplied(call, given) == IF given = Nil THEN call ELSE [call EXCEPT !.supplied = TRUE]

\* Node a makes a call: the world afterwards, and the call's result.
Perform(w, a, call, given) ==
    LET n == w.nodes[a]
        result == Step(n, Newest(w.shared, n, given), MarkedIfSupplied(call, given))
        moved == [Supplied(w, n, given) EXCEPT !.nodes[a] = result.node]
    IN [world |-> IF result.wrote THEN [moved EXCEPT !.shared = result.node.last] ELSE moved, result |-> result]
=============================================================================
