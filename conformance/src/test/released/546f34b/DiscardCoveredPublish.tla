------------------------ MODULE DiscardCoveredPublish -----------------------
\* A publish at an epoch that the last checkpoint covers is accepted, and its entries are discarded as
\* a prune would have discarded them. A table that Merge skipped for an unpublished CREATE is adopted
\* now.
EXTENDS State
LOCAL Old == INSTANCE Rules

LOCAL IsCovered(publish) == publish.epoch <= publish.floor

\* A create that finds its table already adopted queues nothing.
StampGuards(n, publish) ==
    IF IsCovered(publish) THEN Without(Old!StampGuards(n, publish), "nothing-to-publish") ELSE Old!StampGuards(n, publish)

EntryGuards(n, publish, entry) == Without(Old!EntryGuards(n, publish, entry), "not-above-checkpoint")

StampEffect(n, publish) ==
    LET t == publish.table
        stamped == Old!StampEffect(n, publish)
        pruned == [stamped EXCEPT !.queue[t] = Old!PruneEffect(stamped, n.last).queue[t]]
    IN IF ~IsCovered(publish) THEN stamped
       ELSE IF HasTable(n, t) /\ ~HasPart(n, t) THEN [pruned EXCEPT !.tables[t] = Old!MergeEffect(stamped, n.last).tables[t]]
       ELSE pruned
=============================================================================
