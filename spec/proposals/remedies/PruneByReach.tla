---------------------------- MODULE PruneByReach ----------------------------
\* The queue is emptied by whether an operation reached shared metadata, and not by its epoch alone. A
\* covered publish is accepted. Its entry goes if the checkpoint shows the operation, and otherwise
\* stays for this node to drain when it leads.
\*
\* A checkpoint has no tombstones and no epoch for each table, so all that it can show is whether the
\* table is there. A drop and a recreate that both missed it look as if both had reached it.
EXTENDS State
LOCAL Old == INSTANCE Rules

LOCAL Base == INSTANCE DiscardCoveredPublish

\* The last covered entry stands for those before it, which it overwrites.
LOCAL Reflects(K, t, queue) ==
    LET covered == SelectSeq(queue, LAMBDA entry : entry.epoch <= K.epoch) IN
    IsCreate(covered[Len(covered)]) = (K.tables[t] # Nil)

IsPruned(n, K, t, entry) ==
    Old!IsPruned(n, K, t, entry) /\ (InEpochMode(n) /\ K.epoch # None => Reflects(K, t, n.queue[t]))

StepUpGuards(n, newest) == Without(Old!StepUpGuards(n, newest), "stale-entry")
=============================================================================
