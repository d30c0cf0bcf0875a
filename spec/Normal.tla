------------------------------- MODULE Normal -------------------------------
(***************************************************************************)
(* The normal form of a world leaves out what can no longer matter: the    *)
(* operations and rows that all checkpoints in use already cover, and      *)
(* everything about epochs, timestamps and ids except their order.         *)
(*                                                                         *)
(* Two worlds with the same normal form allow the same calls, with the     *)
(* same results. docs/unbounded.md gives the argument. MCUnbounded.tla     *)
(* uses the normal form as TLC's view. LogState.tla describes the log and  *)
(* a node's progress, but here w is the whole world.                       *)
(***************************************************************************)
EXTENDS History

LOCAL FirstOf(numbers) == CHOOSE i \in numbers : \A j \in numbers : i <= j
LOCAL Maybe(value, set) == IF value = Nil THEN {} ELSE set

\* The nodes that have finished starting. The others hold nothing back, since they will start from the
\* newest checkpoint.
LOCAL Started(w) == {a \in DOMAIN w.nodes : w.nodes[a] # Nil /\ w.nodes[a].stableTs # None}

\* How many of a table's operations are done: covered by the newest checkpoint, and by the last one of
\* every started node.
Done(w, t) ==
    FirstOf({w.covered[t]} \cup {Min(w.progress[a][t].published, w.progress[a][t].covered) : a \in Started(w)})

\* The timestamp up to which rows are done, in the same sense.
DoneTs(w) == FirstOf({w.shared.ts} \cup {w.nodes[a].last.ts : a \in Started(w)})

-----------------------------------------------------------------------------
\* How many operations to remove from the start of t's log. Only finished pairs of a create and a drop
\* are removed. The last pair stays while some node's stable epoch is below its drop, because that node
\* must wait before it reuses the name. It always stays for the server, whose stable epoch falls to 1 at
\* each start.
LOCAL Forgettable(w, t) ==
    LET done == Done(w, t)
        Waits(a) == w.progress[a][t].applied = done /\ w.nodes[a].stableEpoch < w.log[t][done].epoch
    IN IF Exists(done) THEN done - 1
       ELSE IF done > 0 /\ (w.server \/ \E a \in Started(w) : Waits(a)) THEN done - 2 ELSE done

\* The world without the operations that can be removed. top is raised to the newest checkpoint's epoch,
\* which is safe because the client only ever uses the larger of the two.
Trimmed(w) ==
    [WithoutOldest(w, [t \in DOMAIN w.log |-> Forgettable(w, t)]) EXCEPT !.top = Max(@, w.shared.epoch)]

-----------------------------------------------------------------------------
\* The numbers that a part of the world contains: its epochs, its timestamps other than rows (marks), and
\* its sets of rows.
LOCAL Mentions(epochs, marks, rowSets) == [epochs |-> epochs, marks |-> marks, rowSets |-> rowSets]
LOCAL Together(all) ==
    Mentions(UNION {each.epochs : each \in all}, UNION {each.marks : each \in all},
             UNION {each.rowSets : each \in all})
LOCAL StoredRows(tables) == {stored.rows : stored \in Range(tables) \ {Nil}}

InCheckpoint(K) == Mentions({K.epoch}, {K.ts}, StoredRows(K.tables))

InNode(n) ==
    IF n = Nil THEN Together({})
    ELSE LET parts == {Part(n, t) : t \in {t \in Names(n) : HasPart(n, t)}} IN
         Together({InCheckpoint(n.last),
                   Mentions({n.stableEpoch, n.stepDownEpoch} \cup {part.createEpoch : part \in parts}
                                \cup UNION {{entry.epoch : entry \in Range(n.queue[t])} : t \in Names(n)}
                                \cup Maybe(n.publishing, {n.publishing.epoch, n.publishing.floor}),
                            {n.stableTs, n.durableTs, n.stepDownTs},
                            {n.tables[t].ingest : t \in {t \in Names(n) : HasTable(n, t)}}
                                \cup UNION {{part.saved, part.unsaved} : part \in parts})}
                  \cup Maybe(n.pickingUp, {InCheckpoint(n.pickingUp.checkpoint)})
                  \cup Maybe(n.checkpointing, {Mentions({n.checkpointing.epoch}, {n.checkpointing.ts},
                                                        StoredRows(n.checkpointing.written))}))

InLog(log) ==
    LET ops == UNION {Range(log[t]) : t \in DOMAIN log} IN
    Mentions({op.epoch : op \in ops}, {}, {op.rows : op \in ops})

\* The epochs, timestamps and rows of a trimmed world that still matter. If several rows are done and
\* appear in exactly the same sets, only the last of them is kept. The number 1 is included where a node
\* that starts would set it.
Live(w) ==
    LET all == Together({InNode(w.nodes[a]) : a \in DOMAIN w.nodes}
                        \cup {InCheckpoint(w.shared), InLog(w.log),
                              Mentions({w.top, IF w.server THEN 1 ELSE Max(1, w.shared.epoch)} \cup Range(w.boundary),
                                       {Max(1, w.shared.ts)},
                                       {w.progress[a][t].rows : a \in DOMAIN w.nodes, t \in DOMAIN w.log})})
        done == DoneTs(w)
        held == UNION all.rowSets
        HasTwin(row) == \E twin \in held :
                            row < twin /\ twin <= done /\ \A rows \in all.rowSets : row \in rows <=> twin \in rows
        rows == {row \in held : ~HasTwin(row)}
        epochs == all.epochs \ {None, Unpublished}
        timestamps == (all.marks \cup rows) \ {None}
    IN IF w.server THEN [epochs |-> epochs \cup timestamps, timestamps |-> epochs \cup timestamps, rows |-> rows]
       ELSE [epochs |-> epochs, timestamps |-> timestamps, rows |-> rows]

-----------------------------------------------------------------------------
\* Maps the numbers to 1, 3, 5 and so on, in order. This leaves a free number between any two.
Ranks(numbers) ==
    [x \in numbers \cup {None, Unpublished} |->
        IF x \in numbers THEN 2 * Cardinality({y \in numbers : y < x}) + 1 ELSE x]

\* Maps the ids to 1, 2, 3 and so on. Ids are only tested for equality, so any order is sound. Their
\* order in the log makes the most worlds equal.
IdRanks(log, used) ==
    LET Places(id, t) == {i * Cardinality(DOMAIN log) + t : i \in {i \in DOMAIN log[t] : id \in log[t][i].ids}}
        Place(id) == FirstOf({Unpublished} \cup UNION {Places(id, t) : t \in DOMAIN log})
        Precedes(one, other) == Place(one) < Place(other) \/ (Place(one) = Place(other) /\ one <= other)
    IN [id \in used \cup {NoId} |-> IF id = NoId THEN NoId ELSE Cardinality({one \in used : Precedes(one, id)})]

\* In the operators below, new is [epoch, ts, id, rows]. The first three map old numbers to new ones, and
\* rows is the set of rows to keep.
LOCAL NewRows(rows, new) == {new.ts[row] : row \in rows \cap new.rows}
LOCAL NewStored(tables, new) ==
    [t \in DOMAIN tables |->
        IF tables[t] = Nil THEN Nil ELSE [tables[t] EXCEPT !.id = new.id[@], !.rows = NewRows(@, new)]]

NewCheckpoint(K, new) == [K EXCEPT !.epoch = new.epoch[@], !.ts = new.ts[@], !.tables = NewStored(@, new)]

NewNode(n, new) ==
    LET Table(table) ==
            [table EXCEPT !.ingest = NewRows(@, new),
                          !.stable = IF @ = Nil THEN Nil
                                     ELSE [@ EXCEPT !.id = new.id[@], !.createEpoch = new.epoch[@],
                                                    !.saved = NewRows(@, new), !.unsaved = NewRows(@, new)]]
        Entries(q) == [i \in DOMAIN q |-> [q[i] EXCEPT !.epoch = new.epoch[@], !.id = new.id[@]]]
    IN IF n = Nil THEN Nil
       ELSE [n EXCEPT !.stableEpoch = new.epoch[@], !.stepDownEpoch = new.epoch[@],
                      !.stableTs = new.ts[@], !.durableTs = new.ts[@], !.stepDownTs = new.ts[@],
                      !.last = NewCheckpoint(@, new),
                      !.tables = [t \in Names(n) |-> IF @[t] = Nil THEN Nil ELSE Table(@[t])],
                      !.queue = [t \in Names(n) |-> Entries(@[t])],
                      !.publishing = IF @ = Nil THEN Nil
                                     ELSE [@ EXCEPT !.epoch = new.epoch[@], !.floor = new.epoch[@]],
                      !.pickingUp = IF @ = Nil THEN Nil ELSE [@ EXCEPT !.checkpoint = NewCheckpoint(@, new)],
                      !.checkpointing = IF @ = Nil THEN Nil
                                        ELSE [@ EXCEPT !.epoch = new.epoch[@], !.ts = new.ts[@],
                                                       !.written = NewStored(@, new)]]

\* An operation's floor is cleared, because only a client without the feature "any-order" reads it.
NewLog(log, new) ==
    [t \in DOMAIN log |-> [i \in DOMAIN log[t] |->
        [log[t][i] EXCEPT !.epoch = new.epoch[@], !.floor = None, !.rows = NewRows(@, new),
                          !.ids = {new.id[id] : id \in @}]]]

Normal(world) ==
    LET w == Trimmed(world)
        live == Live(w)
        used == IdsInUse(w) \ {NoId}
        new == [epoch |-> Ranks(live.epochs), ts |-> Ranks(live.timestamps), id |-> IdRanks(w.log, used),
                rows |-> live.rows]
    IN [w EXCEPT !.nodes = [a \in DOMAIN @ |-> NewNode(@[a], new)],
                 !.progress = [a \in DOMAIN @ |-> [t \in DOMAIN w.log |-> [@[a][t] EXCEPT !.rows = NewRows(@, new)]]],
                 !.boundary = [a \in DOMAIN @ |-> new.epoch[@[a]]],
                 !.shared = NewCheckpoint(@, new), !.log = NewLog(@, new), !.top = new.epoch[@],
                 !.fresh = Cardinality(used) + 1]
=============================================================================
