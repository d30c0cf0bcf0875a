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
           Guard("epoch-already-used", AnyEntryOf(n, publish.table, LAMBDA other : other.epoch = publish.epoch), "EINVAL"))

\* A legacy pickup or step-up forgets the queue, so only a window create may be left in it.
StepDownGuards(n) ==
    Append(Boundary!StepDownGuards(n),
           Guard("operation-left-behind",
                 ~InEpochMode(n) /\ AnyEntry(n, LAMBDA entry : IsRemove(entry) \/ entry.id # NoId), "EINVAL"))

\* A step-down keeps unsaved rows in ingest, and gives up the parts that no checkpoint holds,
\* since the next leader builds its own.
StepDownEffect(n) ==
    LET IsHeld(t) == HasPart(n, t) /\ Part(n, t).held
        Kept(t) == [ingest |-> n.tables[t].ingest \cup Part(n, t).unsaved, stable |-> IF IsHeld(t) THEN Nil ELSE Part(n, t)]
        Unbuilt(t, entry) == IF IsHeld(t) /\ entry.id = Part(n, t).id THEN [entry EXCEPT !.id = NoId] ELSE entry
    IN Old!StepDownEffect(
           [n EXCEPT !.tables = [t \in Names(n) |-> IF HasPart(n, t) THEN Kept(t) ELSE n.tables[t]],
                     !.queue = [t \in Names(n) |-> [i \in DOMAIN n.queue[t] |-> Unbuilt(t, n.queue[t][i])]]])

\* In legacy mode a drop stays queued while the checkpoint still has the table.
LOCAL IsOwedDrop(n, K, t, entry) == ~InEpochMode(n) /\ IsRemove(entry) /\ ~HasTable(n, t) /\ K.tables[t] # Nil
IsPruned(n, K, t, entry) == Old!IsPruned(n, K, t, entry) /\ ~IsOwedDrop(n, K, t, entry)
RebuildQueue(n, id) ==
    [Old!RebuildQueue(n, id) EXCEPT !.queue =
        [t \in Names(n) |-> SelectSeq(n.queue[t], LAMBDA entry : IsOwedDrop(n, n.last, t, entry)) \o @[t]]]
=============================================================================
