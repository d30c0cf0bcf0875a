------------------------------ MODULE History ------------------------------
(***************************************************************************)
(* The engine, the log and the promises together: how one call takes a     *)
(* world to the next.  TLC explores with Act and Advance, and the harness  *)
(* runs scenarios and logs through the very same operators.                *)
(***************************************************************************)
EXTENDS Cluster, ClientFeatures, Obligations, Promises, Trimming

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
LOCAL OutcomeOf(own, call) == Step(own.node, own.shared, [call EXCEPT !.id = own.fresh]).outcome

\* Whether a flaw leaves wrong data behind.  A history ends there, since later flaws only repeat it.
Spoils(flaw) == flaw.promise \notin {"queue", "binding"} /\ flaw.kind # "covered-too-late"

\* One call, as far as its own node can tell.
Act(own, bare, given, breaches) ==
    LET made == [bare EXCEPT !.id = own.fresh]
        call == Plain(made)
        result == Step(own.node, Newest(own.shared, own.node, given), Handing(made, given))
        seen == IF IsFailing(made.op) /\ result.guard \in {"failed-midway", "checkpoint-failed"}
                       /\ (call.op = "pickup" => RetriesPickup(own))
                THEN [result EXCEPT !.outcome = "failed"] ELSE result
        supplied == Supplied(own, own.node, given)
        old == IF result.outcome = "ok" THEN Settled(supplied, call) ELSE supplied
        new == Credited([Logged(old, call, result)
                            EXCEPT !.node = result.node, !.shared = IF result.wrote THEN result.node.last ELSE @])
        flaws == Flaws(old, new, call, seen, breaches)
                     \cup Locks(old.node, result, LAMBDA next : OutcomeOf(old, next))
    IN [own |-> new, changes |-> new # own,
        \* Most calls leave the ids and the checkpoints alone, and so need no tidying.
        untidy |-> new.shared # own.shared \/ NodeIds(new.node) # NodeIds(own.node)
                       \/ SeqsOf(new.node) # SeqsOf(own.node),
        aborts |-> \E t \in DOMAIN own.log : Len(new.log[t]) < Len(own.log[t]),
        broken |-> {flaw.promise : flaw \in flaws},
        dies |-> Fails(old, call, seen),
        spoils |-> \E flaw \in flaws : Spoils(flaw),
        step |-> [call |-> made, given |-> given, result |-> result, shared |-> new.shared,
                  breaches |-> breaches, flaws |-> flaws]]

LOCAL Tidied(w) ==
    LET used == IdsInUse(w) IN Renumbered([w EXCEPT !.log = KeepingIds(@, used), !.fresh = LeastIdBeside(used)])

\* The world after node a's act.
Advance(w, a, act) ==
    LET own == act.own
        progress == IF act.aborts THEN [b \in DOMAIN w.nodes |-> Outliving(w.progress[b], own.log, act.step.call)]
                    ELSE w.progress
        moved == [w EXCEPT !.nodes[a] = own.node, !.progress = [progress EXCEPT ![a] = own.progress],
                           !.boundary[a] = own.boundary, !.shared = own.shared, !.log = own.log, !.top = own.top,
                           !.covered = own.covered, !.led = own.led]
    IN IF ~act.changes THEN w ELSE IF act.untidy THEN Tidied(moved) ELSE moved

\* The act of a call that comes from outside the model's client, such as a scenario or a log.
LOCAL OutsideAct(w, a, call, given) ==
    LET own == NodeView(w, a) IN
    Act(own, call, given, IF given = Nil THEN Breaches(own, Everyone(w), call) ELSE {"follow-the-log"})

\* The world after such a call, and the record of its step.
Judge(w, a, call, given) ==
    LET act == OutsideAct(w, a, call, given) IN [world |-> Advance(w, a, act), step |-> act.step]

\* The same, but ids are never reused and checkpoints never renumbered, as in a real engine's log.
JudgeWithUniqueIds(w, a, call, given) ==
    LET act == OutsideAct(w, a, call, given) IN
    [world |-> [Advance(w, a, [act EXCEPT !.untidy = FALSE]) EXCEPT !.fresh = @ + 1], step |-> act.step]

\* The flaws of a world that stays as it is for ever.
Owed(own) == Unsettled(own, LAMBDA call : OutcomeOf(own, call))
Stalled(w) == UNION {Owed(NodeView(w, a)) : a \in DOMAIN w.nodes}
=============================================================================
