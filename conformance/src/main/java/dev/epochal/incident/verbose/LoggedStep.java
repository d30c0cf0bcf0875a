package dev.epochal.incident.verbose;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.history.Decision;
import dev.epochal.history.Move;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step of the rebuilt history. The state that its messages show is in the format of a recorded
 * log.
 *
 * @param index the step's position in the history
 */
public record LoggedStep(
    int index,
    Place place,
    Move move,
    Decision decision,
    @Nullable ObjectNode state,
    @Nullable ObjectNode shared) {
  /** Converts an event. If it wrote a checkpoint, {@code stored} is that checkpoint's tables. */
  static LoggedStep of(int index, Event event, Set<String> stored) {
    ObjectNode state = JsonNodeFactory.instance.objectNode();
    for (TableFact fact : event.facts) {
      switch (fact.kind()) {
        case HAS_PART, HAS_NO_PART ->
            state
                .withObjectProperty("tables")
                .putObject(fact.table())
                .put("stable", fact.kind() == TableFact.Kind.HAS_PART);
        case REMOVE_QUEUED ->
            state
                .withObjectProperty("queue")
                .putObject(fact.table())
                .putObject("newest")
                .put("kind", "remove");
        case REQUEUED ->
            state
                .withObjectProperty("queue")
                .putArray(fact.table())
                .addObject()
                .put("kind", "create")
                .put("epoch", "unpublished");
        case STORED, REMOVED -> {}
      }
    }
    ObjectNode shared = null;
    if (event.writesCheckpoint()) {
      shared = JsonNodeFactory.instance.objectNode();
      shared.put("epoch", Long.toUnsignedString(event.epoch)).put("complete", true);
      ObjectNode tables = shared.putObject("tables");
      stored.forEach(table -> tables.put(table, true));
    }
    Move move = new Move(event.node, event.call);
    return new LoggedStep(
        index, event.place, move, event.decision, state.isEmpty() ? null : state, shared);
  }

  /**
   * Returns the tables of a new checkpoint: those of its leader's last checkpoint, changed by the
   * entries that it drained.
   */
  static Set<String> stored(Set<String> last, Event finish) {
    Set<String> stored = new HashSet<>(last);
    for (TableFact fact : finish.facts) {
      if (fact.kind() == TableFact.Kind.STORED) {
        stored.add(fact.table());
      } else {
        stored.remove(fact.table());
      }
    }
    return stored;
  }
}
