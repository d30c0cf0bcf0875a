------------------------------- MODULE Ledger -------------------------------
(***************************************************************************)
(* What the protocol is for, with no nodes, queues, roles or locks.        *)
(*                                                                         *)
(* The client keeps a log of creates and drops, and gives each an epoch.   *)
(* Shared storage holds one checkpoint, which has an epoch too.  A node    *)
(* that starts from the checkpoint replays only the operations above that  *)
(* epoch, and never looks at the others again.  So the checkpoint must be  *)
(* the log's catalog at its epoch, no more and no less: a table that it    *)
(* lacks is lost for good, and one too many is created twice.              *)
(*                                                                         *)
(* The rest of the spec describes how that is kept true in a               *)
(* cluster whose nodes apply operations early, learn their epochs late,    *)
(* take turns to lead, and crash.                                          *)
(***************************************************************************)
EXTENDS Naturals, Sequences, FiniteSets

CONSTANTS Name, Epoch   \* table names, and epochs: positive numbers

VARIABLES
    log,        \* log[t] has the epochs of the operations on t, oldest first.  They alternate, so
                \* an odd position is a create, and names an incarnation of t.
    checkpoint  \* its epoch, and for each name the incarnation that it holds, or Gone

Gone == 0

CatalogAt(epoch) ==
    [t \in Name |-> LET due == Cardinality({i \in DOMAIN log[t] : log[t][i] <= epoch})
                    IN IF due % 2 = 1 THEN due ELSE Gone]

Init == /\ log = [t \in Name |-> <<>>]
        /\ checkpoint = [epoch |-> 0, tables |-> [t \in Name |-> Gone]]

(***************************************************************************)
(* The client publishes the next create or drop of t.  Its epoch is above  *)
(* the checkpoint's, or the checkpoint would at once claim what it lacks.  *)
(* It is above that of the table's last operation, or some catalog would   *)
(* have the drop without the create.                                       *)
(***************************************************************************)
Publish(t, epoch) ==
    /\ epoch > checkpoint.epoch
    /\ \A i \in DOMAIN log[t] : epoch > log[t][i]
    /\ log' = [log EXCEPT ![t] = Append(@, epoch)]
    /\ UNCHANGED checkpoint

(***************************************************************************)
(* Some leader replaces the checkpoint.  The epoch never falls, because    *)
(* nodes have forgotten the operations at or below the old one.            *)
(***************************************************************************)
Checkpoint(epoch) ==
    /\ epoch >= checkpoint.epoch
    /\ checkpoint' = [epoch |-> epoch, tables |-> CatalogAt(epoch)]
    /\ UNCHANGED log

Next == \E epoch \in Epoch : Checkpoint(epoch) \/ \E t \in Name : Publish(t, epoch)

Spec == Init /\ [][Next]_<<log, checkpoint>>

\* The checkpoint matches the log after every step, and not only just after it is written.
Faithful == checkpoint.tables = CatalogAt(checkpoint.epoch)
=============================================================================
