---------------------------- MODULE MCRefinement ----------------------------
(***************************************************************************)
(* Checks that the protocol's records have the right types, and that for   *)
(* the careful client in epoch mode the protocol implements Ledger.tla.    *)
(* Legacy mode has no epochs to map to the ledger's, and a cluster with    *)
(* both modes is known to lose tables.                                     *)
(*                                                                         *)
(* Run this with no VIEW. TLC tests invariants on new states only, so a    *)
(* view can hide a violation.                                              *)
(***************************************************************************)
EXTENDS MCClient

Type == INSTANCE Types WITH Name <- TableNames

TypeOK == /\ world.shared \in Type!Checkpoints
          /\ \A a \in Nodes : world.nodes[a] \in Type!Maybe(Type!OpenNodes)

\* An operation enters the ledger's log when some node first gives it an epoch. Until then a crash or an
\* abort may still take it back.
PublishedEpochs(t) ==
    LET published == SelectSeq(world.log[t], LAMBDA op : op.epoch # None)
    IN [i \in DOMAIN published |-> published[i].epoch]

\* The incarnation of t that the newest checkpoint has, found by the id of its part. An id that belongs
\* to no create gives -1, which matches no catalog.
StoredIncarnation(t) ==
    LET stored == world.shared.tables[t]
        owners == {i \in DOMAIN world.log[t] : stored.id \in world.log[t][i].ids}
    IN IF stored = Nil THEN 0 ELSE IF owners = {} THEN -1 ELSE LastOf(owners)

Abstract == INSTANCE Ledger WITH
    Name <- TableNames,
    Epoch <- 1 .. MaxEpoch,
    log <- [t \in TableNames |-> PublishedEpochs(t)],
    checkpoint <- [epoch |-> world.shared.epoch, tables |-> [t \in TableNames |-> StoredIncarnation(t)]]

Refines == Abstract!Spec
Faithful == Abstract!Faithful
=============================================================================
