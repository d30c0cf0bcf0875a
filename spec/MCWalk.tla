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
    LET owns == [a \in DOMAIN w.nodes |-> NodeView(w, a)] IN
    {[node |-> a, calls |-> Calls(owns[a], a = 1)] : a \in Movers(owns)}

\* What follows if node a makes the call, in a history whose lapse so far is the given one.  The set has
\* one element, or none if the client may not make the call.
Successors(w, lapseSoFar, a, call) ==
    LET own == NodeView(w, a)
        Successor(option, act) ==
            [world |-> Advance(w, a, act), lapse |-> LapseAfter(lapseSoFar, option), ended |-> Ends(act),
             step |-> [act.step EXCEPT !.breaches = @ \ Waived]]
    IN {Successor(option, Act(own, call, Nil, option.breaches)) :
           option \in {option \in OptionsAmong(own, Everyone(w), {call}) : FitsLapse(lapseSoFar, option)}}
=============================================================================
