package dev.epochal.engine;

import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Where a leader gets the ids of the stable parts that it builds. */
@FunctionalInterface
public interface IdSource {
  /** An id that is not 0, and that no other stable part of the same table has, on any node. */
  long next();

  /**
   * Whether no two tables share an id either, as with WiredTiger's file ids. A pickup then panics
   * if it would give two tables one.
   */
  default boolean numbersFiles() {
    return false;
  }

  /**
   * A thread-safe source that needs no agreement with other processes. It counts up from a random
   * 62-bit number, so two sources give one table the same id with a chance of 1 in 2^62.
   */
  static IdSource random() {
    return new AtomicLong(new SecureRandom().nextLong(1L << 62))::incrementAndGet;
  }
}
