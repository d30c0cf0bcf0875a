package dev.epochal.engine;

/**
 * A half-done pickup: the checkpoint that it adopts, and how many of its holds have run. If none
 * has, it is deferred.
 */
public record PickingUp(Checkpoint checkpoint, int holdsDone) {}
