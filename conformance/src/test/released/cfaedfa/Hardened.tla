------------------------------ MODULE Hardened ------------------------------
\* Closes the holes of docs/findings.md that a node can see for itself. It builds on the full epoch
\* boundary.
EXTENDS State
LOCAL Old == INSTANCE Rules

LOCAL Boundary == INSTANCE FullEpochBoundary

\* A node that has not adopted the newest checkpoint would overwrite it.
LOCAL IsBehind(n, newest) == Guard("not-newest-checkpoint", n.last.seq # newest.seq, "EINVAL")
StepUpGuards(n, newest) == <<IsBehind(n, newest)>> \o Old!StepUpGuards(n, newest)
FinishGuards(n, newest) == <<[IsBehind(n, newest) EXCEPT !.result = "panic"]>> \o Old!FinishGuards(n, newest)

\* Two operations on one name at one epoch cannot be told apart by a checkpoint's epoch.
EntryGuards(n, publish, entry) ==
    Append(Old!EntryGuards(n, publish, entry),
           Guard("epoch-already-used",
                 AnyEntryOf(n, publish.table, LAMBDA other : other.epoch = publish.epoch), "EINVAL"))

\* A legacy pickup or step-up forgets the queue, so only a window create may be left in it.
StepDownGuards(n) ==
    Append(Boundary!StepDownGuards(n),
           Guard("operation-left-behind",
                 ~InEpochMode(n) /\ AnyEntry(n, LAMBDA entry : IsRemove(entry) \/ entry.id # NoId), "EINVAL"))

\* A step-down keeps unsaved rows, in ingest.
StepDownEffect(n) ==
    Old!StepDownEffect([n EXCEPT !.tables = [t \in Names(n) |->
        IF HasPart(n, t) THEN [n.tables[t] EXCEPT !.ingest = @ \cup Part(n, t).unsaved] ELSE n.tables[t]]])

\* No checkpoint has a held part, so another leader may have built the table again.  Merge takes it for no part.
LOCAL WithoutHeld(n) ==
    [n EXCEPT !.tables = [t \in Names(n) |->
        IF HasPart(n, t) /\ Part(n, t).held THEN [n.tables[t] EXCEPT !.stable = Nil] ELSE n.tables[t]]]
MergeGuards(n, K) == Old!MergeGuards(WithoutHeld(n), K)
MergeAction(n, K, t) == Old!MergeAction(WithoutHeld(n), K, t)

\* In legacy mode a drop stays queued through a step-up, and through a pickup that still has the table.
LOCAL IsOwedDrop(n, t, entry) == ~InEpochMode(n) /\ IsRemove(entry) /\ ~HasTable(n, t)
IsPruned(n, K, t, entry) == Old!IsPruned(n, K, t, entry) /\ ~(IsOwedDrop(n, t, entry) /\ K.tables[t] # Nil)
RebuildQueue(n, id) ==
    [Old!RebuildQueue(n, id) EXCEPT !.queue =
        [t \in Names(n) |-> SelectSeq(n.queue[t], LAMBDA entry : IsOwedDrop(n, t, entry)) \o @[t]]]
=============================================================================
