----------------------- MODULE EvictionCleansHeldPart -----------------------
\* Eviction leaves the pages of a held part clean but unwritten, so no checkpoint saves them.
\* Source: WT-18274
\* Harm: rows are lost in silence
\* Needs: handles
EXTENDS State
LOCAL Old == INSTANCE Rules

EvictEffect(n, call) ==
    LET m == Old!EvictEffect(n, call)
        t == call.table
    IN IF HasPart(m, t) /\ Part(m, t).held THEN [m EXCEPT !.tables[t].stable.unsaved = {}] ELSE m
=============================================================================
