----------------------------- MODULE Procedure -----------------------------
(***************************************************************************)
(* What a procedure may change, beside the obligations themselves.  It is  *)
(* to the client what a proposal is to the engine: a module that redefines *)
(* some of these.  As they stand, they change nothing.                     *)
(***************************************************************************)
EXTENDS Log

\* The obligations that it adds, as a sequence of Must.
AddedObligations(w, everyone, call) == <<>>

\* The names of the obligations that it does not keep.
DroppedObligations == {}

\* The names of the careful client's obligations that it has the server keep too.
RestoredObligations == {}

\* Whether a pickup that fails midway is made again.  The server dies of it.
RetriesPickup(w) == ~w.server

\* The modes that it is meant to make safe.  If it names any, its review is of those alone, and fails
\* on any harm that is left there.
MakesSafe == {}

\* Whether the client still makes a call once the cluster is left in peace.  usual is what the
\* careful client would say.
MakesWhenCalm(w, everyone, call, usual) == usual

\* Whether an open node has come to the procedure's end.  Liveness promises that each does.
IsDone(w) == TRUE
=============================================================================
