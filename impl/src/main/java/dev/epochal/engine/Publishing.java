package dev.epochal.engine;

/**
 * A half-done publish.
 *
 * @param floor the epoch of the node's last checkpoint, as the check phase read it
 */
public record Publishing(String table, long epoch, long floor) {}
