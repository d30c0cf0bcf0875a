package dev.epochal.incident.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the pickups of a log that adopt a checkpoint after a newer one has been written. The
 * spec allows that only as two calls: the node defers the pickup while the checkpoint is still the
 * newest, and adopts it later, at the pickup's own line.
 */
public final class OvertakenPickups implements Log {
  private final Log log;

  /** For each line, by its order, the nodes that defer a pickup right after it. */
  private final Map<Integer, List<String>> deferrals = new HashMap<>();

  /** The order of each line that adopts a deferred checkpoint. */
  private final Set<Integer> adoptions = new HashSet<>();

  /** For each checkpoint, by the recorder's number, the last line at which it was surely newest. */
  private final Map<Long, Integer> newestUntil = new HashMap<>();

  /** For each node, its last call that would have ended a deferral. One cannot start earlier. */
  private final Map<String, Integer> busyUntil = new HashMap<>();

  private long newest;

  /**
   * Whether a checkpoint has been written since the last line that gave the newest one's number.
   */
  private boolean mayBeOvertaken;

  public OvertakenPickups(Log log) {
    this.log = log;
    log.skim(this::note);
  }

  @Override
  public int read(Consumer<String> ignored, Predicate<RecordedStep> reader) {
    return log.read(
        ignored,
        step ->
            reader.test(adoptions.contains(step.order()) ? adoption(step) : step)
                && deferrals.getOrDefault(step.order(), List.of()).stream()
                    .allMatch(node -> reader.test(deferral(step, node))));
  }

  private boolean note(RecordedStep step) {
    Move move = step.move();
    Op whole = Calls.of(move).whole();
    int order = step.order();
    Optional<Long> own = number(step, step.state(), "last", "seq");
    if (move.call().op() == Op.PICKUP || move.call().op() == Op.PICKUP_BEGIN) {
      Integer until =
          own.filter(seq -> seq != newest || mayBeOvertaken).map(newestUntil::get).orElse(null);
      if (until != null && until >= busyUntil.getOrDefault(move.node(), 0)) {
        deferrals.computeIfAbsent(until, unused -> new ArrayList<>()).add(move.node());
        adoptions.add(order);
      }
    }
    if (move.opens() || Set.of(Op.PICKUP, Op.STEP_UP, Op.STEP_DOWN, Op.CLOSE).contains(whole)) {
      busyUntil.put(move.node(), order);
    }
    boolean writes = whole == Op.CHECKPOINT && Calls.of(move).piece() != Signature.Piece.FIRST;
    Optional<Long> shown =
        number(step, step.shared(), "seq")
            .or(() -> own.filter(seq -> writes && Long.compareUnsigned(seq, newest) >= 0));
    newest = shown.orElse(newest);
    mayBeOvertaken = shown.isEmpty() && (mayBeOvertaken || writes);
    if (!mayBeOvertaken) {
      newestUntil.put(newest, order);
    }
    return true;
  }

  private static Optional<Long> number(
      RecordedStep step, @Nullable JsonNode state, String... path) {
    Optional<JsonNode> at = Optional.ofNullable(state);
    for (String name : path) {
      at = at.map(object -> step.line().fields(object).take(name)).map(Map.Entry::getValue);
    }
    return at.map(value -> step.line().unsigned(value, "seq"));
  }

  private static RecordedStep deferral(RecordedStep after, String node) {
    Move move = new Move(node, Call.of(Op.PICKUP_DEFER));
    return new RecordedStep(
        after.line(), after.order(), move, Set.of(Outcome.Kind.OK), "", null, null);
  }

  private static RecordedStep adoption(RecordedStep step) {
    Move move = new Move(step.move().node(), Call.pickupNext());
    return new RecordedStep(
        step.line(),
        step.order(),
        move,
        step.outcomes(),
        step.guard(),
        step.state(),
        step.shared());
  }
}
