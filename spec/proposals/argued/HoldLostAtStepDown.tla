------------------------- MODULE HoldLostAtStepDown -------------------------
\* The hold belongs to the open handle. A step-down retires every handle, and opening a table that
\* exists does not set the hold again.
\* Source: suspected of WiredTiger today, and inferred; see docs/findings.md
EXTENDS State
LOCAL Old == INSTANCE Rules

StepDownEffect(n) ==
    LET down == Old!StepDownEffect(n) IN
    [down EXCEPT !.tables = [t \in Names(down) |->
        IF HasPart(down, t) THEN [down.tables[t] EXCEPT !.stable.held = FALSE] ELSE down.tables[t]]]
=============================================================================
