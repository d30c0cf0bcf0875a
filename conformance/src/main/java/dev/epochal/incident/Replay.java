package dev.epochal.incident;

import dev.epochal.engine.Call;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engines.StepResult;
import dev.epochal.engines.StepResult.RawFlaw;
import dev.epochal.engines.World;
import dev.epochal.history.BegunCalls;
import dev.epochal.history.Calls;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.incident.StateComparison.Difference;
import dev.epochal.incident.log.Line;
import dev.epochal.incident.log.Log;
import dev.epochal.incident.log.RecordedStep;
import dev.epochal.slicing.Worlds;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes the calls of a log on a world, up to the first step that the spec does not allow. */
final class Replay {
  private static final int MAX_IGNORED = 20;

  /** Flaws that differ only in their table or epoch count as one. */
  static final Comparator<RawFlaw> BY_KIND =
      Comparator.comparing(RawFlaw::promise).thenComparing(RawFlaw::kind);

  /**
   * A step that the spec does not allow.
   *
   * @param result what the spec says of the call, or null if its node is closed
   * @param differences the fields of the state that differ. It is empty if the outcome is wrong
   */
  record Rejection(RecordedStep step, @Nullable StepResult result, List<Difference> differences) {}

  /** The first step that broke some obligation or promise, and how many steps did in all. */
  record Occurrence(RecordedStep step, StepResult result, int times) {}

  final Log log;
  final Mode mode;

  final Map<String, Occurrence> breaches = new LinkedHashMap<>();

  /** The key for each kind is the first such flaw that was met. */
  final Map<RawFlaw, Occurrence> flaws = new TreeMap<>(BY_KIND);

  final SortedSet<String> ignored = new TreeSet<>();
  final Set<String> nodes = new HashSet<>();
  final Set<String> tables = new HashSet<>();
  int steps;
  int stepsWithState;
  int cutOffLine;
  boolean metAnOvertakenPickup;
  private int lastOrder = -1;
  @Nullable Rejection rejection;

  /** Why the rest of the log could not be judged. */
  @Nullable String noVerdict;

  private final World world;
  private final NumberMapping numbers = new NumberMapping();
  private final BegunCalls begun = new BegunCalls();

  Replay(Log log, Mode mode, World world) {
    this.mode = mode;
    this.log = log;
    this.world = world;
    try {
      cutOffLine = log.read(this::ignore, this::allows);
    } catch (NoVerdict e) {
      noVerdict = e.getMessage();
    }
  }

  /** Whether every step that was read is allowed, and breaks nothing. */
  boolean isClean() {
    return rejection == null && noVerdict == null && breaches.isEmpty() && flaws.isEmpty();
  }

  /**
   * Makes a call, or returns null if its node is closed. An open of an open node closes it first,
   * because a crash leaves no line in a log.
   */
  static @Nullable StepResult make(World world, Move move) {
    if (!move.opens()) {
      return world.isOpen(move.node()) || move.call().op() == Op.CLOSE ? world.make(move) : null;
    } else if (world.isOpen(move.node())) {
      world.make(new Move(move.node(), Call.close()));
    }
    return world.make(move);
  }

  private boolean allows(RecordedStep step) {
    Move move = step.move();
    if (nodes.add(move.node()) && nodes.size() > Worlds.MAX_NODES) {
      throw step.line().bad("more nodes than the limit of " + Worlds.MAX_NODES);
    }
    if (move.call().table() != null) {
      tables.add(move.call().table());
    }
    boolean adopts = Calls.of(move).whole() == Op.PICKUP || move.call().op() == Op.OPEN_LEADER;
    long adopted = adopts && !move.opens() ? lastSeq(move) : 0;
    StepResult result = make(world, move);
    if (result != null) {
      log.requireWhole(step, result);
    }
    if (result == null || !step.accepts(result)) {
      rejection = new Rejection(step, result, List.of());
      return false;
    }
    List<Difference> differences = StateComparison.of(world, step, numbers, this::ignore);
    if (!differences.isEmpty()) {
      if (adopts) {
        requireNewest(step, differences, adopted);
      }
      rejection = new Rejection(step, result, differences);
      return false;
    }
    Optional<String> missed = begun.missedBy(move, result.outcome() == Outcome.Kind.BLOCKED);
    if (missed.isPresent()) {
      throw step.line().outsideModel(missed.get() + ", so the log is not whole.");
    }
    // A deferral that OvertakenPickups inferred has no line of its own, and is not counted.
    steps += move.call().op() == Op.PICKUP_DEFER && step.order() == lastOrder ? 0 : 1;
    lastOrder = step.order();
    stepsWithState += step.state() != null || step.shared() != null ? 1 : 0;
    result.breaches().forEach(name -> note(breaches, name, step, result));
    Set<RawFlaw> kinds = new TreeSet<>(BY_KIND);
    result.flaws().stream().sorted(Comparator.comparing(RawFlaw::table)).forEach(kinds::add);
    kinds.forEach(flaw -> note(flaws, flaw, step, result));
    return true;
  }

  /**
   * A plain pickup adopts the newest checkpoint. If the log shows an older one, this gives no
   * verdict, and the log can be replayed as {@link OvertakenPickups}.
   */
  private void requireNewest(RecordedStep step, List<Difference> differences, long adopted) {
    for (Difference difference : differences) {
      if (Line.plain(difference.field()).equals("state.last.seq")
          && numbers.isBetween(difference.log(), adopted, lastSeq(step.move()))) {
        metAnOvertakenPickup = true;
        throw step.line()
            .outsideModel(
                "checkpoint "
                    + difference.log()
                    + " is not the newest at this line, and the node cannot have deferred it: the model"
                    + " keeps one deferred checkpoint, for a follower that was open when it was the newest.");
      }
    }
  }

  private long lastSeq(Move move) {
    NodeState node = world.node(move.node(), List.of());
    return node == null ? 0 : node.last().sequence();
  }

  private static <K> void note(
      Map<K, Occurrence> occurrences, K key, RecordedStep step, StepResult result) {
    occurrences.merge(
        key,
        new Occurrence(step, result, 1),
        (first, again) -> new Occurrence(first.step, first.result, first.times + 1));
  }

  private void ignore(String field) {
    if (ignored.size() < MAX_IGNORED && !ignored.contains(field)) {
      ignored.add(Words.printable(field, 60));
    }
  }
}
