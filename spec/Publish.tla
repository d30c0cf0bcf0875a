------------------------------ MODULE Publish ------------------------------
(***************************************************************************)
(* Publish gives a table's waiting entries their epoch, in either role.    *)
(* It has two phases: check, which also reads the last checkpoint's epoch, *)
(* and stamp.  Between them n.publishing is [table, epoch, floor], called  *)
(* "publish" below; floor is the epoch that the check read.                *)
(***************************************************************************)
EXTENDS Queue

\* What refuses a publish before it looks at the queue.
\* WiredTiger: schema_publish.c, __schema_publish_disagg_schema_epoch
CheckGuards(n, publish) ==
    << \* None is below every checkpoint, and Unpublished would leave the entry as it was.
       Guard("reserved-epoch", publish.epoch = None \/ publish.epoch = Unpublished, "EINVAL"),
       \* A legacy checkpoint drains every entry, so the epoch would promise an order that nothing keeps.
       Guard("publish-in-legacy-mode", ~InEpochMode(n), "panic"),
       \* A checkpoint at the stable epoch may have begun without this operation.
       Guard("not-above-stable", publish.epoch <= n.stableEpoch, "EINVAL") >>

\* Whether the table's newest operation was issued in the step-down window.
\* WiredTiger: conn_layered.c, __disagg_publish_check_step_down
IsWindowOperation(n, t) == Latest(n, t).inWindow

\* What refuses to stamp one unpublished entry.  Published entries are not asked, so that a repeated
\* publish passes.
\* WiredTiger: conn_layered.c, __wt_disagg_shared_metadata_queue_publish, __disagg_publish_check_step_down
EntryGuards(n, publish, entry) ==
    LET bounded == n.stepDownEpoch # None
        window == IsWindowOperation(n, publish.table)
    IN << \* Its part was never held, so a checkpoint below this epoch may have the table already.
          Guard("created-before-epochs", IsCreate(entry) /\ entry.beforeEpochs, "panic"),
          \* The final checkpoint would claim a table that has no part, and every follower would prune its
          \* entry.
          Guard("window-op-below-boundary", bounded /\ window /\ publish.epoch <= n.stepDownEpoch, "EINVAL"),
          \* The final checkpoint would leave out a table that has its part, and the rows in it would go
          \* with the step-down.
          Guard("earlier-op-above-boundary", bounded /\ ~window /\ publish.epoch > n.stepDownEpoch, "EINVAL"),
          \* The pickup that should have pruned this entry is over. It would stay below the checkpoint, and
          \* kill the node at its next step-up.
          Guard("not-above-checkpoint", publish.epoch <= publish.floor, "EINVAL") >>

\* What refuses a publish once it has the table's queue.  EntryGuards follow, oldest entry first.
\* WiredTiger: conn_layered.c, __wt_disagg_shared_metadata_queue_publish
StampGuards(n, publish) ==
    << \* The client would take an operation for published that no checkpoint will hold.
       Guard("nothing-to-publish", n.queue[publish.table] = <<>>, "EINVAL"),
       \* A checkpoint between the two epochs would drain the later operation without the earlier.
       Guard("published-in-the-future",
             AnyEntryOf(n, publish.table, LAMBDA entry : IsPublished(entry) /\ entry.epoch > publish.epoch),
             "panic") >>

\* Give every unpublished entry of the table the epoch; a CREATE passes it on to the stable part.
\* WiredTiger: conn_layered.c, __wt_disagg_shared_metadata_queue_publish
StampEffect(n, publish) ==
    LET t == publish.table
        q == n.queue[t]
        stamped == [n EXCEPT !.queue[t] =
                       [i \in DOMAIN q |-> IF IsPublished(q[i]) THEN q[i]
                                           ELSE [q[i] EXCEPT !.epoch = publish.epoch]]]
    IN IF HasPart(n, t) /\ AnyEntryOf(n, t, LAMBDA entry : IsCreate(entry) /\ ~IsPublished(entry))
       THEN [stamped EXCEPT !.tables[t].stable.createEpoch = publish.epoch]
       ELSE stamped
=============================================================================
