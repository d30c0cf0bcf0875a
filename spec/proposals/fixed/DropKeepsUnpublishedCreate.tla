--------------------- MODULE DropKeepsUnpublishedCreate ---------------------
\* Dropping an unpublished table queues a REMOVE behind its CREATE.
\* Source: WT-18318
\* Harm: both entries stay for ever, and a follower never adopts a later table of that name
\* Needs: an aborted create
EXTENDS State

CancelsCreate(n, t) == FALSE
=============================================================================
