package dev.epochal.engine;

/**
 * A half-done pickup.
 *
 * @param checkpoint the checkpoint that it adopts
 * @param holdsDone how many of its critical sections have run; 0 if the pickup is deferred
 */
public record PickingUp(Checkpoint checkpoint, int holdsDone) {}
