------------------------------ MODULE LogState ------------------------------
(***************************************************************************)
(* The client's log, and how far a node has come through it.  It is        *)
(* inferred from calls and outcomes alone, so the same definitions serve   *)
(* histories that TLC generates and histories that a user brings.  No rule *)
(* is used here: a wrong engine cannot make the log agree with it.         *)
(*                                                                         *)
(* A call concerns one node, so w is always the world as one node has it:  *)
(*   node, shared   the node, and the newest checkpoint                    *)
(*   fresh       the id that the next call may give to a part              *)
(*   log[t]      the operations on t.  They alternate, so an odd one is a  *)
(*               create and names an incarnation.  Each has                *)
(*                 epoch    None until some node first publishes it        *)
(*                 floor    until then, the top epoch when it was issued   *)
(*                 legacy   it was issued without epochs, and gets none    *)
(*                 private  a create that nobody published or replayed     *)
(*                 ids      the stable parts built for this incarnation    *)
(*                 rows     the rows committed to this incarnation         *)
(*   top         the highest epoch of any operation                        *)
(*   covered[t]  how many operations the newest checkpoint had to hold     *)
(*   progress[t] the node's place among them:                              *)
(*                 applied, published, covered   counts, as above          *)
(*                 rows     the rows that it has written or skipped        *)
(*                 unbuilt  <<create, "follower" or "window">> for the     *)
(*                          uncovered creates that it could not build      *)
(*                 earlier  the count when its window opened               *)
(*                 begun    what its running checkpoint owes by the order  *)
(*                          of issue, and not by epoch; on a follower,     *)
(*                          what its deferred checkpoint covers            *)
(*                 leftover if it still has the table of an aborted create,*)
(*                          the obligation that using it would break       *)
(*   boundary    the step-down epoch that the client gave the node         *)
(*   led         some node has led.  Until then, the log that a cluster    *)
(*               starts with is revealed by the first node to apply it     *)
(*   epochsOnly  the client means every node to run in epoch mode          *)
(*   server      the client is MongoDB's server.  Its epochs and           *)
(*               timestamps are places in one log                          *)
(***************************************************************************)
EXTENDS State

NoProgress(names) ==
    [t \in names |-> [applied |-> 0, published |-> 0, covered |-> 0, rows |-> {},
                      unbuilt |-> {}, earlier |-> 0, begun |-> 0, leftover |-> ""]]

Exists(count) == count % 2 = 1
UsesEpochs(w) == w.epochsOnly \/ InEpochMode(w.node)
OwesPublish(p) == p.published < p.applied
HasLeftover(p) == p.leftover # ""
LastOf(indexes) == IF indexes = {} THEN 0 ELSE CHOOSE i \in indexes : \A j \in indexes : j <= i

\* How many of a table's operations are due at an epoch.
DueAt(ops, epoch) == LastOf({i \in DOMAIN ops : ops[i].epoch # None /\ ops[i].epoch <= epoch})

\* How many of them a reader of the newest checkpoint takes it to hold.
Claimed(w, t) == Max(w.covered[t], DueAt(w.log[t], w.shared.epoch))

\* The rows of the incarnations that a node has not yet dropped.
RowsAhead(ops, applied) == UNION {ops[i].rows : i \in Max(1, applied) .. Len(ops)}

\* A node that has done nothing yet skips what its first checkpoint covers.
IsFresh(w) == w.node.last.seq = 0 /\ \A t \in DOMAIN w.log : w.progress[t].applied = 0 /\ ~HasLeftover(w.progress[t])

\* A drop of such a table has nothing to do.
IsGone(w, t) == ~Exists(w.progress[t].applied) /\ ~HasTable(w.node, t)

IsDeferring(n) == n # Nil /\ n.pickingUp # Nil /\ n.pickingUp.holdsDone = 0

\* The world as it was when the node's deferred checkpoint was the newest.
AsDelivered(w) ==
    [w EXCEPT !.shared = w.node.pickingUp.checkpoint, !.covered = [t \in DOMAIN w.log |-> w.progress[t].begun]]

\* What the node has issued on t, leaving out a create of its open window.
Issued(w, t) ==
    LET p == w.progress[t] IN
    IF InWindow(w.node) /\ Exists(p.applied) /\ p.applied > p.earlier THEN p.applied - 1 ELSE p.applied

\* The node applies.
WithNextApplied(w, t) ==
    LET n == w.node
        i == w.progress[t].applied + 1
        ops == IF i <= Len(w.log[t]) THEN [w.log[t] EXCEPT ![i].private = FALSE]
               ELSE Append(w.log[t], [epoch |-> None, floor |-> w.top, legacy |-> ~UsesEpochs(w),
                                      private |-> Exists(i) /\ UsesEpochs(w), ids |-> {}, rows |-> {}])
        unbuilt == IF ~Exists(i) \/ i <= w.progress[t].covered THEN {}
                   ELSE IF ~IsLeader(n) THEN {<<i, "follower">>}
                   ELSE IF InWindow(n) THEN {<<i, "window">>} ELSE {}
    IN [w EXCEPT !.log[t] = ops,
                 !.progress[t] = [@ EXCEPT !.applied = i,
                                              !.published = IF UsesEpochs(w) /\ ~ops[i].legacy THEN @ ELSE i,
                                              !.rows = IF Exists(i) THEN @ ELSE @ \ ops[i - 1].rows,
                                              !.unbuilt = @ \cup unbuilt]]
=============================================================================
