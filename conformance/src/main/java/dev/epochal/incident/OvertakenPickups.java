package dev.epochal.incident;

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
 * A log in which a pickup that shows an overtaken checkpoint is told as the spec has it: deferred
 * while that checkpoint was still the newest, and adopted at its own line.
 */
final class OvertakenPickups implements Log {
  private final Log log;

  /** By the order of a line, the nodes that defer a pickup right after it. */
  private final Map<Integer, List<String>> deferrals = new HashMap<>();

  private final Set<Integer> adoptions = new HashSet<>();

  /** By the recorder's number for a checkpoint, the last line at which it was surely the newest. */
  private final Map<Long, Integer> newestUntil = new HashMap<>();

  /** By node, the last line that would end a deferred pickup. */
  private final Map<String, Integer> busyUntil = new HashMap<>();

  private long newest;
  private boolean mayBeOvertaken;

  OvertakenPickups(Log log) {
    this.log = log;
    Validation.skim(log, this::note);
  }

  @Override
  public String name() {
    return log.name();
  }

  @Override
  public int read(Consumer<String> ignored, Predicate<Recorded> reader) {
    return log.read(
        ignored,
        step ->
            reader.test(adoptions.contains(step.line().order()) ? adoption(step) : step)
                && deferrals.getOrDefault(step.line().order(), List.of()).stream()
                    .allMatch(node -> reader.test(deferral(step.line(), node))));
  }

  @Override
  public Object cite(Line line) {
    return log.cite(line);
  }

  private boolean note(Recorded step) {
    Move move = step.move();
    Op whole = Calls.of(move).whole();
    int order = step.line().order();
    Optional<Long> own = number(step, step.state(), "last", "seq");
    if (move.call().op() == Op.PICKUP || move.call().op() == Op.PICKUP_BEGIN) {
      own.filter(seq -> seq != newest || mayBeOvertaken)
          .map(newestUntil::get)
          .filter(until -> until >= busyUntil.getOrDefault(move.node(), 0))
          .ifPresent(
              until -> {
                deferrals.computeIfAbsent(until, unused -> new ArrayList<>()).add(move.node());
                adoptions.add(order);
              });
    }
    if (move.opens() || Set.of(Op.PICKUP, Op.STEP_UP, Op.STEP_DOWN, Op.CLOSE).contains(whole)) {
      busyUntil.put(move.node(), order);
    }
    boolean writes = whole == Op.CHECKPOINT && Calls.of(move).piece() != Signature.Piece.FIRST;
    mayBeOvertaken |= writes;
    number(step, step.shared(), "seq")
        .or(() -> own.filter(seq -> writes && Long.compareUnsigned(seq, newest) >= 0))
        .ifPresent(
            seq -> {
              newest = seq;
              mayBeOvertaken = false;
            });
    if (!mayBeOvertaken) {
      newestUntil.put(newest, order);
    }
    return true;
  }

  private static Optional<Long> number(Recorded step, @Nullable JsonNode state, String... path) {
    Optional<JsonNode> at = Optional.ofNullable(state);
    for (String name : path) {
      at = at.map(object -> step.line().fields(object).get(name)).map(Map.Entry::getValue);
    }
    return at.map(value -> step.line().unsigned(value, "seq"));
  }

  private static Recorded deferral(Line line, String node) {
    return new Recorded(
        line, new Move(node, Call.of(Op.PICKUP_DEFER)), Set.of(Outcome.Kind.OK), "", null, null);
  }

  private static Recorded adoption(Recorded step) {
    return new Recorded(
        step.line(),
        new Move(step.move().node(), Call.pickupNext()),
        step.outcomes(),
        step.guard(),
        step.state(),
        step.shared());
  }
}
