package dev.epochal.incident.verbose;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.history.Decision;
import dev.epochal.history.Move;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step of the rebuilt history, with the state that its messages show, as a recorder would log it.
 *
 * @param index its place in the history
 */
public record Shown(
    int index,
    Place place,
    Move move,
    Decision decision,
    @Nullable ObjectNode state,
    @Nullable ObjectNode shared) {
  /** The stored tables are those of the checkpoint that it wrote, if it did. */
  static Shown of(int index, Event event, Set<String> stored) {
    ObjectNode state = JsonNodeFactory.instance.objectNode();
    for (Sight sight : event.sights) {
      switch (sight.kind()) {
        case HAS_PART, HAS_NO_PART ->
            state
                .withObjectProperty("tables")
                .putObject(sight.table())
                .put("stable", sight.kind() == Sight.Kind.HAS_PART);
        case REMOVE_QUEUED ->
            state
                .withObjectProperty("queue")
                .putObject(sight.table())
                .putObject("newest")
                .put("kind", "remove");
        case REQUEUED ->
            state
                .withObjectProperty("queue")
                .putArray(sight.table())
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
    return new Shown(
        index, event.place, move, event.decision, state.isEmpty() ? null : state, shared);
  }

  /** The tables of a checkpoint: those of its leader's last one, with what it drained. */
  static Set<String> stored(Set<String> last, Event finish) {
    Set<String> stored = new HashSet<>(last);
    for (Sight sight : finish.sights) {
      if (sight.kind() == Sight.Kind.STORED) {
        stored.add(sight.table());
      } else {
        stored.remove(sight.table());
      }
    }
    return stored;
  }
}
