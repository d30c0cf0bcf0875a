------------------------------ MODULE EveryCall -----------------------------
(***************************************************************************)
(* Every call that a node takes, in every form and with every combination  *)
(* of arguments. The wild client makes any of them. The careful client     *)
(* makes any that its obligations allow.                                   *)
(***************************************************************************)
EXTENDS State, CallNames

\* The names of the calls on an open node.
OpenNodeCallNames ==
    {"close", "create", "drop", "write", "read", "publish", "publish_begin", "publish_finish", "set",
     "checkpoint", "checkpoint_begin", "checkpoint_finish", "pickup", "pickup_begin", "pickup_next", "pickup_defer",
     "step_up", "step_down", "sweep", "verify", "evict"} \cup FormNames

\* The only calls on a closed node.
OpeningCalls == {Call("open_follower"), Call("open_leader")}

\* The calls with this name, on any of these tables and with any of these numbers.
CallsNamed(name, tables, epochs, timestamps) ==
    LET op == FormNamed(name).op
        Optional(values) == values \cup {Absent}
        plain ==
            CASE op = "set" -> {SetCall(e, ts, downTs, downEpoch) :
                                   e, downEpoch \in Optional(epochs), ts, downTs \in Optional(timestamps)}
              [] op \in {"create", "drop", "sweep", "verify", "evict"} -> {TableCall(op, t) : t \in tables}
              [] op = "write" -> {WriteCall(t, ts) : t \in tables, ts \in timestamps}
              [] op = "read" -> {ReadCall(t, ts) : t \in tables, ts \in timestamps}
              [] op \in {"publish", "publish_begin"} -> {PublishCall(op, t, e) : t \in tables, e \in epochs}
              [] OTHER -> {Call(op)}
    IN {[call EXCEPT !.option = FormNamed(name).option] : call \in plain}

EveryCallOnAnOpenNode(tables, epochs, timestamps) ==
    UNION {CallsNamed(name, tables, epochs, timestamps) : name \in OpenNodeCallNames}
=============================================================================
