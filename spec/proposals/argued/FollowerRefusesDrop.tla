------------------------- MODULE FollowerRefusesDrop ------------------------
\* A follower also answers EBUSY while a table has rows that no adopted checkpoint covers.
\* Source: WT-18405, merged twice and reverted twice
EXTENDS State
LOCAL Old == INSTANCE Rules

DropGuards(n, call) ==
    Append(Old!DropGuards(n, call),
           Guard("uncovered-rows",
                 ~IsLeader(n) /\ HasTable(n, call.table) /\ \E row \in n.tables[call.table].ingest : row > n.last.ts,
                 "EBUSY"))
=============================================================================
