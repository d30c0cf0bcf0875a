----------------------------- MODULE Procedure -----------------------------
(***************************************************************************)
(* A procedure changes what the client does, as a proposal changes what    *)
(* the engine does. It is a module that redefines some of the definitions  *)
(* below, or some predicates of Obligations.tla. The defaults here change  *)
(* nothing. LogState.tla describes the argument w.                         *)
(***************************************************************************)
EXTENDS Log

\* The obligations that the procedure adds, as a sequence of Must (see Log.tla).
AddedObligations(w, everyone, call) == <<>>

\* The names of the obligations that the client no longer keeps.
DroppedObligations == {}

\* The names of obligations that the server does not keep today, and keeps under the procedure.
RestoredObligations == {}

\* Whether the client retries a pickup that fails midway. The server does not: it dies of the error.
RetriesPickup(w) == ~w.server

\* The modes that the procedure is meant to make safe. If it names any, its review searches only those,
\* and fails if any harm is left in them.
MakesSafe == {}

\* Whether the client still makes a call once the cluster is calm (see MCLiveness.tla). usual is the
\* careful client's answer. Here call.op includes the call's option, as in "drop_no_wait" (see
\* CallNames.tla).
MakesWhenCalm(w, everyone, call, usual) == usual

\* Whether an open node has completed the procedure. Liveness promises that every node eventually does.
IsDone(w) == TRUE
=============================================================================
