---------------------------- MODULE PruneByReach ----------------------------
\* An entry is pruned only if the checkpoint shows its operation, and not by its epoch alone. A publish
\* at a covered epoch is accepted. If the checkpoint does not show the operation, the entry stays queued,
\* and this node applies it when it leads.
\*
\* A checkpoint has no tombstones and no epoch for each table, so all that it can show is whether the
\* table is there. A drop and a recreate that both missed it look as if both had reached it.
EXTENDS State
LOCAL Old == INSTANCE Rules

LOCAL Base == INSTANCE DiscardCoveredPublish

\* Whether K shows the table as the covered entries would leave it. Only the last of them matters,
\* because it overrides the earlier ones.
LOCAL Reflects(K, t, queue) ==
    LET covered == SelectSeq(queue, LAMBDA entry : entry.epoch <= K.epoch) IN
    IsCreate(covered[Len(covered)]) = (K.tables[t] # Nil)

IsPruned(n, K, t, entry) ==
    Old!IsPruned(n, K, t, entry) /\ (InEpochMode(n) /\ K.epoch # None => Reflects(K, t, n.queue[t]))

StepUpGuards(n, newest) == Without(Old!StepUpGuards(n, newest), "stale-entry")
=============================================================================
