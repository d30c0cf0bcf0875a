---------------------------- MODULE MCRefinement ----------------------------
(***************************************************************************)
(* The protocol is well typed, and for the careful client in epoch mode it *)
(* implements Ledger.  Legacy mode has no epochs to map, and with mixed    *)
(* modes the protocol is known to lose tables.                             *)
(*                                                                         *)
(* Check both with no VIEW: TLC tests new states only, so a view can hide  *)
(* a violation.                                                            *)
(***************************************************************************)
EXTENDS MCClient

Type == INSTANCE Types WITH Name <- TableNames

TypeOK == /\ world.shared \in Type!Checkpoints
          /\ \A a \in Nodes : world.nodes[a] \in Type!Maybe(Type!OpenNodes)

\* An operation enters the abstract log when some node first gives it an epoch.  Until then it is
\* that node's own affair, and a crash or an abort may still take it back.
PublishedEpochs(t) ==
    LET published == SelectSeq(world.log[t], LAMBDA op : op.epoch # None)
    IN [i \in DOMAIN published |-> published[i].epoch]

\* A stored part tells its incarnation by its id.  One that no create accounts for is in no catalog.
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
