------------------------- MODULE HoldLostAtStepDown -------------------------
\* A step-down clears the held flag of every part. The flag lives in the open handle, a step-down closes
\* every handle, and reopening a table that exists does not set the flag again.
\* Source: suspected of WiredTiger today, and inferred; see docs/findings.md
EXTENDS State
LOCAL Old == INSTANCE Rules

StepDownEffect(n) ==
    LET down == Old!StepDownEffect(n) IN
    [down EXCEPT !.tables = [t \in Names(down) |->
        IF HasPart(down, t) THEN [down.tables[t] EXCEPT !.stable.held = FALSE] ELSE down.tables[t]]]
=============================================================================
