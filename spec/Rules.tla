------------------------------- MODULE Rules -------------------------------
(***************************************************************************)
(* The rule set called "current".  A proposal reaches today's definition   *)
(* of any rule with LOCAL Old == INSTANCE Rules.                           *)
(***************************************************************************)
EXTENDS Tables, Publish, Marks, Checkpoint, Pickup, Roles, Handles, Failures, Locks

\* The fields that a proposal adds to a node, as they are when it opens.
NodeExt == Nil

\* What a refused call leaves behind: nothing.
RefusalEffect(n, call, guard) == n
=============================================================================
