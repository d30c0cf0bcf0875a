-------------------------- MODULE StepUpNeedsNewest -------------------------
\* Step-up is refused unless the node's last checkpoint is the newest.
\* Source: WT-17356, not merged
EXTENDS State
LOCAL Old == INSTANCE Rules

StepUpGuards(n, newest) ==
    << Guard("not-newest-checkpoint", n.last.seq # newest.seq, "EINVAL") >> \o Old!StepUpGuards(n, newest)
=============================================================================
