------------------------ MODULE FailedDropStaysQueued -----------------------
\* A drop queues its REMOVE first, and a failure undoes all but that.
\* Source: WT-18148
\* Harm: a REMOVE is queued for a table that is still there
\* Needs: a failure midway
EXTENDS State
LOCAL Old == INSTANCE Rules

FailureEffect(n, newest, call) == IF call.op = "drop" THEN Old!Enqueue(n, "REMOVE", call.table) ELSE n
=============================================================================
