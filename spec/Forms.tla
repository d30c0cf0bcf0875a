------------------------------- MODULE Forms -------------------------------
(***************************************************************************)
(* Some calls are forms of another: a drop that does not wait, a strict    *)
(* pickup, a call that fails midway.  Rules and obligations see the plain  *)
(* call, so what is written for it holds for every form.                   *)
(***************************************************************************)
LOCAL PlainOps ==
    [drop_no_wait |-> "drop", pickup_strict |-> "pickup", create_fail |-> "create", drop_fail |-> "drop",
     pickup_fail |-> "pickup", checkpoint_fail |-> "checkpoint", step_up_drop |-> "step_up",
     checkpoint_precise |-> "checkpoint", checkpoint_begin_precise |-> "checkpoint_begin"]

Plain(call) == IF call.op \in DOMAIN PlainOps THEN [call EXCEPT !.op = PlainOps[@]] ELSE call

IsFailing(op) == op \in {"create_fail", "drop_fail", "pickup_fail", "checkpoint_fail"}
=============================================================================
