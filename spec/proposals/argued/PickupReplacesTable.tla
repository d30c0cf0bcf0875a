------------------------- MODULE PickupReplacesTable ------------------------
\* If the checkpoint has a table under a different id, a pickup discards the local table and adopts the
\* checkpoint's.
\* Source: WT-18068, merged, reverted and open again
EXTENDS State
LOCAL Old == INSTANCE Rules

MergeGuards(n, K) == Without(Old!MergeGuards(n, K), "stable-id-mismatch")

MergeEffect(n, K) ==
    LET IsOther(t) == K.tables[t] # Nil /\ HasPart(n, t) /\ Part(n, t).id # K.tables[t].id IN
    Old!MergeEffect([n EXCEPT !.tables = [t \in Names(n) |->
                        IF IsOther(t) THEN [n.tables[t] EXCEPT !.ingest = {}] ELSE n.tables[t]]], K)
=============================================================================
