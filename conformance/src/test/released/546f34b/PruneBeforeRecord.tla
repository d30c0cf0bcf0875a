-------------------------- MODULE PruneBeforeRecord -------------------------
\* Pickup prunes and then records, both outside the schema lock.
\* Source: WT-18523
\* Harm: a publish between the two is neither refused nor pruned
\* Needs: apply-before-adopting
EXTENDS State

PickupHolds == << Hold(<<"merge">>, TRUE), Hold(<<"prune">>, FALSE), Hold(<<"record">>, FALSE) >>
=============================================================================
