------------------------------ MODULE History ------------------------------
(***************************************************************************)
(* The engine, the log and the promises together: how one call takes a     *)
(* world to the next.  TLC explores with Act and Advance, and the harness  *)
(* runs scenarios and logs through the very same operators.                *)
(***************************************************************************)
EXTENDS Cluster, ClientFeatures, Obligations, Promises

\* A world has the fields that Log explains, with a node, a progress and a boundary for each node.
Start(nodes, names, epochsOnly) ==
    [nodes |-> [a \in nodes |-> Nil], progress |-> [a \in nodes |-> NoProgress(names)],
     boundary |-> [a \in nodes |-> None], shared |-> EmptyCheckpoint(names), fresh |-> 1,
     log |-> [t \in names |-> <<>>], top |-> None, covered |-> [t \in names |-> 0],
     led |-> FALSE, epochsOnly |-> epochsOnly, server |-> FALSE]

ForTheServer(w) == [w EXCEPT !.server = TRUE]

\* The world as node a has it.
NodeView(w, a) ==
    [node |-> w.nodes[a], progress |-> w.progress[a], boundary |-> w.boundary[a], shared |-> w.shared,
     fresh |-> w.fresh, log |-> w.log, top |-> w.top, covered |-> w.covered, led |-> w.led,
     epochsOnly |-> w.epochsOnly, server |-> w.server]

Everyone(w) ==
    {Summary(w.nodes[a], w.progress[a], w.boundary[a]) : a \in {a \in DOMAIN w.nodes : w.nodes[a] # Nil}}

\* How a call would end, for the promises that ask what could happen next.
LOCAL OutcomeOf(nodeView, call) == Step(nodeView.node, nodeView.shared, [call EXCEPT !.id = nodeView.fresh]).outcome

\* Whether a flaw leaves wrong data behind.  A history ends there, since later flaws only repeat it.
Spoils(flaw) == flaw.promise \notin {"queue", "binding"} /\ flaw.kind # "covered-too-late"

\* One call, as far as its own node can tell.
Act(nodeView, bare, given, breaches) ==
    LET call == [bare EXCEPT !.id = nodeView.fresh]
        result == Step(nodeView.node, Newest(nodeView.shared, nodeView.node, given), MarkedIfSupplied(call, given))
        seen == IF call.option = "fail" /\ result.guard \in {"failed-midway", "checkpoint-failed"}
                       /\ (call.op = "pickup" => RetriesPickup(nodeView))
                THEN [result EXCEPT !.outcome = "failed"] ELSE result
        supplied == Supplied(nodeView, nodeView.node, given)
        old == IF result.outcome = "ok" THEN WithAbortsApplied(supplied, call) ELSE supplied
        new == Credited([Logged(old, call, result)
                            EXCEPT !.node = result.node, !.shared = IF result.wrote THEN result.node.last ELSE @])
        flaws == Flaws(old, new, call, seen, breaches)
                     \cup Locks(old.node, result, LAMBDA next : OutcomeOf(old, next))
    IN [nodeView |-> new, changes |-> new # nodeView,
        \* Most calls leave the ids and the checkpoints alone, and so need no tidying.
        untidy |-> new.shared # nodeView.shared \/ NodeIds(new.node) # NodeIds(nodeView.node)
                       \/ SeqsOf(new.node) # SeqsOf(nodeView.node),
        aborts |-> \E t \in DOMAIN nodeView.log : Len(new.log[t]) < Len(nodeView.log[t]),
        broken |-> {flaw.promise : flaw \in flaws},
        dies |-> Fails(old, call, seen),
        spoils |-> \E flaw \in flaws : Spoils(flaw),
        step |-> [call |-> call, given |-> given, result |-> result, shared |-> new.shared,
                  breaches |-> breaches, flaws |-> flaws]]

LOCAL Tidied(w) ==
    LET used == IdsInUse(w) IN Renumbered([w EXCEPT !.log = KeepingIds(@, used), !.fresh = LeastIdBeside(used)])

\* The world after node a's act.
Advance(w, a, act) ==
    LET nodeView == act.nodeView
        progress == IF act.aborts
                    THEN [b \in DOMAIN w.nodes |-> ProgressAfterAbort(w.progress[b], nodeView.log, act.step.call)]
                    ELSE w.progress
        moved == [w EXCEPT !.nodes[a] = nodeView.node,
                           !.progress = [progress EXCEPT ![a] = nodeView.progress],
                           !.boundary[a] = nodeView.boundary, !.shared = nodeView.shared, !.log = nodeView.log,
                           !.top = nodeView.top, !.covered = nodeView.covered, !.led = nodeView.led]
    IN IF ~act.changes THEN w ELSE IF act.untidy THEN Tidied(moved) ELSE moved

\* The same for a call that comes from outside the model's client.
Judge(w, a, call, given) ==
    LET nodeView == NodeView(w, a)
        breaches == IF given = Nil THEN Breaches(nodeView, Everyone(w), call) ELSE {"follow-the-log"}
        act == Act(nodeView, call, given, breaches)
    IN [world |-> Advance(w, a, act), step |-> act.step]

\* The flaws of a world that stays as it is for ever.
Owed(nodeView) == LivenessFlaws(nodeView, LAMBDA call : OutcomeOf(nodeView, call))
Stalled(w) == UNION {Owed(NodeView(w, a)) : a \in DOMAIN w.nodes}
=============================================================================
