------------------------ MODULE DiscardCoveredPublish -----------------------
\* A publish at an epoch that the last checkpoint covers is accepted. Its entries are then discarded, as
\* Prune would have done. If Merge skipped the table because its CREATE was unpublished, the publish
\* adopts the table.
EXTENDS State
LOCAL Old == INSTANCE Rules

LOCAL IsCovered(publish) == publish.epoch <= publish.floor

\* A create queues nothing if a pickup has already brought its table, so a covered publish may find the
\* queue empty.
StampGuards(n, publish) ==
    IF IsCovered(publish) THEN Without(Old!StampGuards(n, publish), "nothing-to-publish")
    ELSE Old!StampGuards(n, publish)

EntryGuards(n, publish, entry) == Without(Old!EntryGuards(n, publish, entry), "not-above-checkpoint")

StampEffect(n, publish) ==
    LET t == publish.table
        stamped == Old!StampEffect(n, publish)
        pruned == [stamped EXCEPT !.queue[t] = Old!PruneEffect(stamped, n.last).queue[t]]
    IN IF ~IsCovered(publish) THEN stamped
       ELSE IF HasTable(n, t) /\ ~HasPart(n, t)
       THEN [pruned EXCEPT !.tables[t] = Old!MergeEffect(stamped, n.last).tables[t]]
       ELSE pruned
=============================================================================
