------------------------------- MODULE MCWild -------------------------------
(***************************************************************************)
(* The wild client makes any of a scope's calls, with any argument, on one *)
(* node, and hands it checkpoints that no leader wrote.  It has no log, so *)
(* no promise applies.  It exists to reach the guards and effects that no  *)
(* sensible client does, so that conformance and reviews compare them too. *)
(***************************************************************************)
EXTENDS Cluster, ClientFeatures

CONSTANTS
    TableCount,
    MaxEpoch, MaxTs,
    MaxQueue,   \* entries of one table
    Ops,        \* the calls that it makes
    Features    \* see KnownWildFeatures in ClientFeatures

ASSUME Features \subseteq KnownWildFeatures

VARIABLES world, lapse, mover, step
view == world

TableNames == 1 .. TableCount
Queueing == {"create", "drop", "drop_no_wait"}
If(condition, calls) == IF condition THEN calls ELSE {}
Or(values) == values \cup {Absent}
Epochs == 1 .. MaxEpoch
Timestamps == 1 .. MaxTs

\* One value at a time reaches every state. Only a mix of values can show which guard comes first.
SetCalls ==
    {SetCall(e, Absent, Absent, Absent) : e \in Epochs} \cup {SetCall(Absent, ts, Absent, Absent) : ts \in Timestamps}
    \cup If("window" \in Features, {SetCall(Absent, Absent, ts, e) : ts \in Timestamps, e \in Or(Epochs)})
    \cup If("any-set" \in Features,
            {SetCall(e, ts, downTs, downEpoch) :
                e \in Or(Epochs), ts \in Or(Timestamps), downTs \in Or(Timestamps), downEpoch \in Or(Epochs)}
            \cup UNION {{SetCall(x, Absent, Absent, Absent), SetCall(Absent, x, Absent, Absent),
                         SetCall(Absent, Absent, x, Absent), SetCall(Absent, Absent, 1, x)} :
                            x \in {None, Unpublished}})

CallsOf(op) ==
    CASE op = "set" -> SetCalls
      [] op \in Queueing \cup {"create_fail", "drop_fail", "sweep", "verify", "evict"} -> {TableCall(op, t) : t \in TableNames}
      [] op = "write" -> {WriteCall(t, ts) : t \in TableNames, ts \in Timestamps}
      [] op \in {"publish", "publish_begin"} ->
             {PublishCall(op, t, e) :
                 t \in TableNames, e \in Epochs \cup If("any-set" \in Features, {None, Unpublished})}
      [] OTHER -> {Call(op)}
\* A scope lists only the calls that it is about, since each further one multiplies the states.
AllCalls == UNION {CallsOf(op) : op \in Ops}

\* One node writes only checkpoints that agree with it. These stand for all that other leaders might
\* have written: with or without an epoch, with its own id for a table or another.
Supplies ==
    LET stored == {Nil} \cup [id : {1, 2}, rows : {{}} \cup If("write" \in Ops, {{1}})] IN
    [older : {FALSE}, ts : IF "write" \in Ops THEN {None, 1} ELSE {1}, epoch : {None} \cup Epochs,
     tables : [TableNames -> stored]]
OlderSupply == [older |-> TRUE, ts |-> 1, epoch |-> 1, tables |-> [t \in TableNames |-> Nil]]

\* The same variables as in MCClient, so that the harness reads both alike.
Make(bare, given, id) ==
    \E call \in {[bare EXCEPT !.id = id]} : \E next \in {Perform(world, 1, call, given)} :
        /\ world' = Renumbered(next.world)
        /\ step' = [call |-> call, given |-> given, result |-> next.result, shared |-> next.world.shared,
                    breaches |-> {}, flaws |-> {}]
        /\ UNCHANGED <<lapse, mover>>

Init == /\ world = [nodes |-> <<Nil>>, shared |-> EmptyCheckpoint(TableNames)]
        /\ lapse = "wild" /\ mover = 1 /\ step = Nil

\* A closed node is reopened on an empty store only: the other scopes cover what a restart finds.
Next ==
    \E n \in {world.nodes[1]} : \E id \in {LeastIdBeside(IdsInUse(world))} :
        IF n = Nil THEN \E op \in {"open_follower", "open_leader"} : world.shared.seq = 0 /\ Make(Call(op), Nil, id)
        ELSE \/ \E call \in AllCalls :
                   /\ (call.op \in Queueing => Len(n.queue[call.table]) < MaxQueue) = TRUE
                   /\ Make(call, Nil, id)
             \/ /\ "supply" \in Features /\ ~IsLeader(n) /\ n.pickingUp = Nil /\ n.publishing = Nil
                /\ \E op \in Ops \cap {"pickup", "pickup_begin", "pickup_strict"} :
                      \E given \in Supplies \cup If(n.last.seq > 0, {OlderSupply}) : Make(Call(op), given, id)

Spec == Init /\ [][Next]_<<world, lapse, mover, step>>
=============================================================================
