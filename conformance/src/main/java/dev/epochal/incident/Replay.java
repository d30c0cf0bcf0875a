package dev.epochal.incident;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.history.BegunCalls;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.incident.Comparison.Difference;
import dev.epochal.incident.World.Fault;
import dev.epochal.incident.World.Ruling;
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
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One pass of a log over a world, as far as the first step that the spec does not allow. */
final class Replay {
  static final int MAX_NODES = 1_000;
  private static final int MAX_IGNORED = 20;
  private static final Comparator<Fault> IN_ORDER =
      Comparator.comparing(Fault::promise).thenComparing(Fault::kind).thenComparing(Fault::table);

  /**
   * A step that the spec does not allow.
   *
   * @param ruling null if the node is closed, so that there can be no call
   * @param differences in the state, where the outcome is right
   */
  record Rejection(Recorded step, @Nullable Ruling ruling, List<Difference> differences) {}

  /** The first step that broke something, and how many did. */
  record Sighting(Recorded step, Ruling ruling, long sharedEpoch, int times) {}

  record Broken(String promise, String kind) {}

  final Map<String, Sighting> breaches = new LinkedHashMap<>();
  final Map<Broken, Sighting> flaws = new LinkedHashMap<>();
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

  private final Log log;
  private final World world;
  private final Aliases aliases = new Aliases();
  private final BegunCalls begun = new BegunCalls();

  Replay(Log log, World world) {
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

  /** Makes a call, unless its node is closed. A crash logs nothing, so an open implies a close. */
  static @Nullable Ruling make(World world, Move move) {
    if (!move.opens()) {
      return world.isOpen(move.node()) || move.call().op() == Op.CLOSE ? world.make(move) : null;
    } else if (world.isOpen(move.node())) {
      world.make(new Move(move.node(), Call.close()));
    }
    return world.make(move);
  }

  static Fault firstFault(Ruling ruling, Broken broken) {
    return ruling.flaws().stream()
        .filter(flaw -> broken.equals(new Broken(flaw.promise(), flaw.kind())))
        .min(IN_ORDER)
        .orElseThrow();
  }

  private boolean allows(Recorded step) {
    Move move = step.move();
    if (nodes.add(move.node()) && nodes.size() > MAX_NODES) {
      throw step.line().bad("more nodes than the limit of " + MAX_NODES);
    }
    if (move.call().table() != null) {
      tables.add(move.call().table());
    }
    boolean adopts = Calls.of(move).whole() == Op.PICKUP || move.call().op() == Op.OPEN_LEADER;
    long adopted = adopts && !move.opens() ? lastSeq(move) : 0;
    Ruling ruling = make(world, move);
    if (ruling != null) {
      log.requireWhole(step, ruling);
    }
    if (ruling == null || !step.accepts(ruling)) {
      rejection = new Rejection(step, ruling, List.of());
      return false;
    }
    List<Difference> differences = Comparison.of(world, step, aliases, this::ignore);
    if (!differences.isEmpty()) {
      if (adopts) {
        requireNewest(step, differences, adopted);
      }
      rejection = new Rejection(step, ruling, differences);
      return false;
    }
    Optional<String> missed = begun.missedBy(move, ruling.outcome() == Outcome.Kind.BLOCKED);
    if (missed.isPresent()) {
      throw step.line().outsideModel(missed.get() + ", so the log is not whole.");
    }
    // A deferral that was inferred shares the line before it.
    steps += move.call().op() == Op.PICKUP_DEFER && step.line().order() == lastOrder ? 0 : 1;
    lastOrder = step.line().order();
    stepsWithState += step.state() != null || step.shared() != null ? 1 : 0;
    ruling.breaches().stream().sorted().forEach(name -> note(breaches, name, step, ruling));
    ruling.flaws().stream()
        .sorted(IN_ORDER)
        .map(flaw -> new Broken(flaw.promise(), flaw.kind()))
        .distinct()
        .forEach(broken -> note(flaws, broken, step, ruling));
    return true;
  }

  /** A plain pickup takes the newest. See {@link OvertakenPickups} for one that does not. */
  private void requireNewest(Recorded step, List<Difference> differences, long adopted) {
    for (Difference difference : differences) {
      if (Line.plain(difference.field()).equals("state.last.seq")
          && aliases.isBetween(difference.log(), adopted, lastSeq(step.move()))) {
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
    return world.isOpen(move.node())
        ? Num.valueOf(Trees.field(world.frame(move.node()), "node", "last", "seq"))
        : 0;
  }

  private <K> void note(Map<K, Sighting> sightings, K key, Recorded step, Ruling ruling) {
    long epoch = Num.valueOf(Trees.field(world.frame(step.move().node()), "shared", "epoch"));
    sightings.merge(
        key,
        new Sighting(step, ruling, epoch, 1),
        (first, again) ->
            new Sighting(first.step, first.ruling, first.sharedEpoch, first.times + 1));
  }

  private void ignore(String field) {
    if (ignored.size() < MAX_IGNORED && !ignored.contains(field)) {
      ignored.add(Words.printable(field, 60));
    }
  }
}
