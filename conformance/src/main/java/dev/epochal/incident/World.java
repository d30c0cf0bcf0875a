package dev.epochal.incident;

import dev.epochal.engine.Outcome;
import dev.epochal.history.Decision;
import dev.epochal.history.Move;
import dev.epochal.incident.Layout.ByTable;
import java.util.Collection;
import java.util.Set;
import java.util.SortedSet;

/** A cluster as the spec has it, in a log's own names and numbers. */
interface World {
  /** Makes a call. A node must be closed to be opened, and open for any other call but close. */
  Ruling make(Move move);

  boolean isOpen(String node);

  /** The world as the node has it, in {@link Layouts#OWN}. */
  Object frame(String node);

  /** One table's share of it. A set of rows may hold {@link Rows} beside single ones. */
  Object cell(String node, ByTable field, String table);

  Collection<String> tables();

  /** Several rows, listed only if they are asked for. */
  interface Rows {
    SortedSet<Long> list();
  }

  /** What the spec says of a call. */
  record Ruling(Outcome.Kind outcome, String guard, Set<String> breaches, Set<Fault> flaws) {
    Decision result() {
      return new Decision(outcome, guard);
    }
  }

  /**
   * A flaw, not yet put into words.
   *
   * @param table the table concerned, or nothing
   */
  record Fault(String promise, String kind, String table, long epoch) {}
}
