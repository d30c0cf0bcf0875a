-------------------------- MODULE LegacyErasesEpoch -------------------------
\* A legacy checkpoint records no epoch, and does not carry the last one forward.
\* Source: WT-18358
\* Harm: the recorded epoch goes back, and a peer in epoch mode loses its queue or dies
\* Needs: mixed modes
EXTENDS State

RecordedEpoch(n) == n.checkpointing.epoch
=============================================================================
