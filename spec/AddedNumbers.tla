---------------------------- MODULE AddedNumbers ----------------------------
(***************************************************************************)
(* The ids and sequence numbers that a node keeps in fields which a        *)
(* proposal has added. Cluster.tla reuses ids and renumbers checkpoints,   *)
(* so it must find every one of them. Today's rules add no such field. For *)
(* a proposal that does, the harness generates a replacement for this      *)
(* module, from the types that it infers.                                  *)
(***************************************************************************)
AddedIds(n) == {}
AddedSeqs(n) == {}

\* The node with each of those sequence numbers replaced by its rank among seqs.
AddedRanked(n, seqs) == n
=============================================================================
