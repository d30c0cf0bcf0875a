package dev.epochal.engines;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.history.Move;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A cluster as the spec computes it, driven one call at a time. It takes and gives the caller's own
 * table names, epochs and timestamps.
 */
public interface World {
  /** Makes a call. An open needs a closed node, and any other call but close an open one. */
  StepResult make(Move move);

  boolean isOpen(String node);

  /** The names of the tables, in the order in which calls first named them. */
  Collection<String> tables();

  /**
   * A node's state, or null if it is closed.
   *
   * @param tables the tables that the caller will look at. The others may be left out, so that the
   *     cost does not grow with their number
   */
  @Nullable NodeState node(String node, Collection<String> tables);

  /** The newest checkpoint. As in {@link #node}, other tables than these may be left out. */
  Checkpoint shared(Collection<String> tables);
}
