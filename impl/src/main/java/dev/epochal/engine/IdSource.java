package dev.epochal.engine;

/** Where a leader gets the ids of the stable parts that it builds. */
@FunctionalInterface
public interface IdSource {
  /** An id that is not 0, and that no other stable part of the same table has, on any node. */
  long next();
}
