------------------------------- MODULE MCWild -------------------------------
(***************************************************************************)
(* The wild client makes any of a scope's calls on one node, with any      *)
(* argument. It can also supply checkpoints that no leader wrote. It keeps *)
(* no log, so no promise applies to it.                                    *)
(*                                                                         *)
(* Its purpose is to reach the guards and effects that no sensible client  *)
(* reaches, so that engines and rule sets are compared on those too.       *)
(***************************************************************************)
EXTENDS Cluster, EveryCall, ClientFeatures

CONSTANTS
    TableCount,
    MaxEpoch, MaxTs,
    MaxQueue,   \* how many entries one table may have in the queue
    Ops,        \* the names of the calls that the client makes: see CallNames
    Features    \* see KnownWildFeatures in ClientFeatures

ASSUME Features \subseteq KnownWildFeatures

VARIABLES world, lapse, mover, step
view == world

TableNames == 1 .. TableCount
If(condition, calls) == IF condition THEN calls ELSE {}
Or(values) == values \cup {Absent}
Epochs == 1 .. MaxEpoch
Timestamps == 1 .. MaxTs

\* Setting one value at a time reaches every state. The mixes of "any-set" show which guard wins when
\* several fire.
SetCalls ==
    {SetCall(e, Absent, Absent, Absent) : e \in Epochs} \cup {SetCall(Absent, ts, Absent, Absent) : ts \in Timestamps}
    \cup If("window" \in Features, {SetCall(Absent, Absent, ts, e) : ts \in Timestamps, e \in Or(Epochs)})
    \cup If("any-set" \in Features,
            CallsNamed("set", TableNames, Epochs, Timestamps)
            \cup UNION {{SetCall(x, Absent, Absent, Absent), SetCall(Absent, x, Absent, Absent),
                         SetCall(Absent, Absent, x, Absent), SetCall(Absent, Absent, 1, x)} :
                            x \in {None, Unpublished}})

WildCalls(name) ==
    IF name = "set" THEN SetCalls
    ELSE CallsNamed(name, TableNames, Epochs \cup If("any-set" \in Features, {None, Unpublished}), Timestamps)

\* A scope lists only the calls that it is about, since each further one multiplies the states.
AllCalls == UNION {WildCalls(name) : name \in Ops}

AddsAnEntry(call) == call.op \in {"create", "drop"} /\ call.option # "fail"

\* The checkpoints that a test may supply. A single node writes only checkpoints that agree with it, so
\* these stand for what other leaders might have written: with or without an epoch, and with the node's
\* own id for a table or a different one.
Supplies ==
    LET stored == {Nil} \cup [id : {1, 2}, rows : {{}} \cup If("write" \in Ops, {{1}})] IN
    [older : {FALSE}, ts : IF "write" \in Ops THEN {None, 1} ELSE {1}, epoch : {None} \cup Epochs,
     tables : [TableNames -> stored]]
OlderSupply == [older |-> TRUE, ts |-> 1, epoch |-> 1, tables |-> [t \in TableNames |-> Nil]]

\* Take one step. The variables have the same names as in MCClient.tla, so the harness reads both modules
\* alike.
Make(bare, given, id) ==
    \E call \in {[bare EXCEPT !.id = id]} : \E next \in {Perform(world, 1, call, given)} :
        /\ world' = Renumbered(next.world)
        /\ step' = [call |-> call, given |-> given, result |-> next.result, shared |-> next.world.shared,
                    breaches |-> {}, flaws |-> {}]
        /\ UNCHANGED <<lapse, mover>>

Init == /\ world = [nodes |-> <<Nil>>, shared |-> EmptyCheckpoint(TableNames)]
        /\ lapse = "wild" /\ mover = 1 /\ step = Nil

\* A closed node is reopened only while the store is empty. The other scopes cover restarts from a
\* checkpoint.
Next ==
    \E n \in {world.nodes[1]} : \E id \in {LeastIdBeside(IdsInUse(world))} :
        IF n = Nil THEN \E call \in OpeningCalls : world.shared.seq = 0 /\ Make(call, Nil, id)
        ELSE \/ \E call \in AllCalls :
                   /\ (AddsAnEntry(call) => Len(n.queue[call.table]) < MaxQueue) = TRUE
                   /\ Make(call, Nil, id)
             \/ /\ "supply" \in Features /\ ~IsLeader(n) /\ n.pickingUp = Nil /\ n.publishing = Nil
                /\ \E name \in Ops \cap {"pickup", "pickup_begin", "pickup_strict"} : \E call \in WildCalls(name) :
                      \E given \in Supplies \cup If(n.last.seq > 0, {OlderSupply}) : Make(call, given, id)

Spec == Init /\ [][Next]_<<world, lapse, mover, step>>
=============================================================================
