------------------------------- MODULE MCWalk -------------------------------
(***************************************************************************)
(* The model's client, one step at a time, for the harness's random walks. *)
(* These are the steps of Next in MCClient, but the harness picks a call   *)
(* first and asks about its obligations afterwards, which is much faster   *)
(* than asking about every call.                                           *)
(***************************************************************************)
EXTENDS MCLiveness

\* The nodes that may move, each with the calls that the bounds allow it.
Offered(w) ==
    LET nodeViews == [a \in DOMAIN w.nodes |-> NodeView(w, a)] IN
    {[node |-> a, calls |-> Calls(nodeViews[a], a = 1)] : a \in Movers(nodeViews)}

\* What follows if node a makes the call, in a history whose lapse so far is the given one.  The set has
\* one element, or none if the client may not make the call.
Successors(w, lapseSoFar, a, call) ==
    LET nodeView == NodeView(w, a)
        Successor(option, act) ==
            [world |-> Advance(w, a, act), lapse |-> LapseAfter(lapseSoFar, option), ended |-> Ends(act),
             step |-> [act.step EXCEPT !.breaches = @ \ Waived]]
    IN {Successor(option, Act(nodeView, call, Nil, option.breaches)) :
           option \in {option \in OptionsAmong(nodeView, Everyone(w), {call}) : FitsLapse(lapseSoFar, option)}}
=============================================================================
