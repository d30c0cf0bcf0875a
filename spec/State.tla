------------------------------- MODULE State -------------------------------
(***************************************************************************)
(* The vocabulary that rules, promises and proposals share.  Nothing here  *)
(* is a rule, so no proposal can change what these words mean.             *)
(*                                                                         *)
(* A node is Nil while it is closed, and otherwise a record:               *)
(*   role           "leader" or "follower"                                 *)
(*   stableEpoch    set by the client; None means legacy mode              *)
(*   stableTs       the stable timestamp                                   *)
(*   durableTs      the newest commit                                      *)
(*   stepDownTs, stepDownEpoch   the boundary of a planned step-down       *)
(*   last           the checkpoint that it last wrote or adopted           *)
(*   modified       whether a checkpoint would have anything new to hold   *)
(*   tables[t]      Nil, or [ingest: rows, stable: Nil or a part]          *)
(*   queue[t]       the pending entries of table t, oldest first           *)
(*   checkpointing, pickingUp, publishing   Nil, or a half-done call       *)
(*   ext            room for the fields that a proposal adds               *)
(*                                                                         *)
(* A part:        [id, saved, unsaved, held, createEpoch]                  *)
(* An entry:      [kind, epoch, id, inWindow, beforeEpochs, ext]           *)
(* A checkpoint:  [seq, ts, epoch, tables, ext], where tables[t] is Nil or *)
(*                [id, rows].  A row is its commit timestamp.              *)
(*                                                                         *)
(* refinement/Types.tla gives these shapes as sets.                        *)
(*                                                                         *)
(* Epochs, timestamps and sequence numbers are only ever compared, which   *)
(* is what lets small integers stand for 64-bit ones.                      *)
(***************************************************************************)
EXTENDS Integers, Sequences, FiniteSets

Nil == <<>>
None == 0
NoId == 0
Unpublished == 1000000000   \* stands for 2^64 - 1
Absent == -1                \* a value that a set call does not give

Max(a, b) == IF a > b THEN a ELSE b
Min(a, b) == IF a < b THEN a ELSE b
Range(s) == {s[i] : i \in DOMAIN s}

\* Every table name there is.  A table that does not exist maps to Nil.
Names(n) == DOMAIN n.tables

IsLeader(n) == n.role = "leader"
InEpochMode(n) == n.stableEpoch # None
InWindow(n) == n.stepDownTs # None
HasTable(n, t) == n.tables[t] # Nil
HasPart(n, t) == n.tables[t] # Nil /\ n.tables[t].stable # Nil
Part(n, t) == n.tables[t].stable

IsCreate(entry) == entry.kind = "CREATE"
IsRemove(entry) == entry.kind = "REMOVE"
IsPublished(entry) == entry.epoch # Unpublished
Latest(n, t) == n.queue[t][Len(n.queue[t])]
LatestIs(n, t, Test(_)) == n.queue[t] # <<>> /\ Test(Latest(n, t))
AnyEntryOf(n, t, Test(_)) == \E i \in DOMAIN n.queue[t] : Test(n.queue[t][i])
AnyEntry(n, Test(_)) == \E t \in Names(n) : \E i \in DOMAIN n.queue[t] : Test(n.queue[t][i])

\* With no timestamp, every row is stable.
StableRows(rows, ts) == {row \in rows : ts = None \/ row <= ts}

-----------------------------------------------------------------------------
(***************************************************************************)
(* Calls.  The id is a fresh one for any stable part that the call builds; *)
(* ids are compared within one table name only, so one serves all tables.  *)
(***************************************************************************)
Call(op) == [op |-> op, option |-> "", id |-> NoId, supplied |-> FALSE]
TableCall(op, t) == [op |-> op, option |-> "", id |-> NoId, supplied |-> FALSE, table |-> t]
WriteCall(t, ts) == [op |-> "write", option |-> "", id |-> NoId, supplied |-> FALSE, table |-> t, ts |-> ts]
PublishCall(op, t, e) == [op |-> op, option |-> "", id |-> NoId, supplied |-> FALSE, table |-> t, epoch |-> e]
SetCall(stableEpoch, stableTs, stepDownTs, stepDownEpoch) ==
    [op |-> "set", option |-> "", id |-> NoId, supplied |-> FALSE,
     stableEpoch |-> stableEpoch, stableTs |-> stableTs, stepDownTs |-> stepDownTs, stepDownEpoch |-> stepDownEpoch]
Given(value) == value # Absent

-----------------------------------------------------------------------------
(***************************************************************************)
(* Guards.  A call's guards are a sequence, and the first that fires       *)
(* decides the call: "EINVAL", "ENOENT", "EBUSY" or "panic".  All of them  *)
(* are evaluated, so a condition cannot lean on the guards before it.      *)
(***************************************************************************)
Guard(name, fires, result) == [name |-> name, fires |-> fires, result |-> result]

\* Left undefined for an unknown name, so that a misspelt guard is an error.
LOCAL Position(guards, name) == CHOOSE i \in DOMAIN guards : guards[i].name = name
LOCAL Splice(guards, from, new, to) ==
    SubSeq(guards, 1, from) \o new \o SubSeq(guards, to, Len(guards))

Without(guards, name) == LET i == Position(guards, name) IN Splice(guards, i - 1, <<>>, i + 1)
Instead(guards, name, new) == LET i == Position(guards, name) IN Splice(guards, i - 1, <<new>>, i + 1)
Before(guards, name, new) == LET i == Position(guards, name) IN Splice(guards, i - 1, <<new>>, i)
After(guards, name, new) == LET i == Position(guards, name) IN Splice(guards, i, <<new>>, i + 1)

\* Phases that run as one atomic step, and whether that step takes the schema lock.
Hold(phases, schemaLock) == [phases |-> phases, schemaLock |-> schemaLock]
=============================================================================
