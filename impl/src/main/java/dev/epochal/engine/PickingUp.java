package dev.epochal.engine;

/** A half-done pickup: the checkpoint that it adopts, and how many of its holds have run. */
public record PickingUp(Checkpoint checkpoint, int holdsDone) {}
