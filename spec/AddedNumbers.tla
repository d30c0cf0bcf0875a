---------------------------- MODULE AddedNumbers ----------------------------
(***************************************************************************)
(* The ids and sequence numbers that a node keeps in fields which a        *)
(* proposal has added.  Cluster reuses ids and ranks sequence numbers, so  *)
(* it has to know of every one.  Today's rules add none.  For rules that   *)
(* do, the harness writes this module anew from the sorts that it infers.  *)
(***************************************************************************)
AddedIds(n) == {}
AddedSeqs(n) == {}

\* The node with each of those sequence numbers replaced by its rank among seqs.
AddedRanked(n, seqs) == n
=============================================================================
