package dev.epochal.review;

import dev.epochal.engines.Lockstep;
import dev.epochal.engines.Mismatch;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Shrinker;
import dev.epochal.history.Trace;
import dev.epochal.search.Behaviour;
import dev.epochal.search.Cache;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Finding;
import dev.epochal.search.CallWeights;
import dev.epochal.search.Rehearsal;
import dev.epochal.search.Walk;
import dev.epochal.search.SimulatedClient;
import dev.epochal.support.Digest;
import dev.epochal.support.NoVerdict;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random careful behaviours in one mode, each made under the proposal and followed under the base.
 */
final class Roamer {
  private static final int NODES = 3;
  private static final int TABLES = 5;

  /** The calls that shrinking one stall may take. */
  private static final int SHRINKING = 1_500;

  private final Sides sides;
  private final Mode mode;
  private final Harms harms;
  private final Random random;
  private final SimulatedClient proposal;
  private final SimulatedClient base;
  private final Rehearsal rehearsal;
  private final SortedMap<StepDifference, DivergingHistory> leads = new TreeMap<>();
  private final boolean dropMayDiffer;
  private long calls;
  private long behaviours;

  Roamer(Sides sides, Mode mode, Harms harms, long seed, Cache cache) {
    this.sides = sides;
    this.mode = mode;
    this.harms = harms;
    dropMayDiffer =
        Footprint.callsThatMayDiffer(sides.base().rules(), sides.proposal().rules())
            .contains("drop");
    random = new Random(Digest.mix(seed, Digest.of(mode)));
    proposal =
        new SimulatedClient(
            sides.proposal(),
            SimulatedClient.carefulClient(sides.proposal().rules().spec(), mode),
            NODES,
            TABLES);
    base =
        new SimulatedClient(
            sides.base(), SimulatedClient.carefulClient(sides.base().rules().spec(), mode), NODES, TABLES);
    rehearsal = new Rehearsal(cache, base, random.nextLong());
  }

  /**
   * Runs behaviours from an empty cluster. Only those in which the proposal parts from the base
   * need be made anew.
   */
  void roam(int count, int length) {
    rehearsal.forEach(
        count,
        length,
        made -> {
          stopIfAsked();
          if (stepsTellAll(made.behaviour())
              && made.steps().agreesWith(proposal.engineFor(made.behaviour().habits()))) {
            behaviours++;
            calls += made.steps().size();
          } else {
            walk(made.behaviour(), List.of());
          }
        });
  }

  /** Runs behaviours with a liking for a lead's calls. */
  void seek(DivergingHistory lead, int count, int length) {
    for (int i = 0; i < count; i++) {
      walk(draw(length).with(habits -> habits.like(lead.moves())), List.of());
    }
  }

  /** Runs behaviours that start with a lead's history. */
  void followUp(DivergingHistory lead, int count, int length) {
    for (int i = 0; i < count; i++) {
      walk(draw(length).with(habits -> habits.withRoomFor(lead.moves())), lead.moves());
    }
  }

  /**
   * Whether the two rule sets come to the same state again if the cluster turns calm after a lead.
   */
  boolean converges(DivergingHistory lead) {
    CallWeights habits = draw(1).habits().withRoomFor(lead.moves());
    Walk own = proposal.start(habits);
    Walk other = base.start(habits);
    return own.follow(lead.moves())
        && other.follow(lead.moves())
        && own.settle().isEmpty()
        && other.settle().isEmpty()
        && own.hasTheNodesOf(other);
  }

  /** How many creates and drops a lead's history leaves in the log. */
  int operationsIn(DivergingHistory lead) {
    Walk walk = proposal.start(draw(1).habits().withRoomFor(lead.moves()));
    walk.follow(lead.moves());
    return walk.operations();
  }

  /** The shortest history so far to each way in which the rule sets part. */
  List<DivergingHistory> leads() {
    return List.copyOf(leads.values());
  }

  Set<String> exercised() {
    return proposal.exercised();
  }

  long calls() {
    return calls;
  }

  long behaviours() {
    return behaviours;
  }

  /**
   * A behaviour that settles also asks whether a drop would succeed. And the base gives an id out
   * again that the proposal may still keep in an added field.
   */
  private boolean stepsTellAll(Behaviour behaviour) {
    return !(behaviour.settles() && dropMayDiffer) && !sides.proposal().rules().addsNumbers();
  }

  private Behaviour draw(int length) {
    return Behaviour.draw(random, NODES, TABLES, length);
  }

  private void stopIfAsked() {
    if (Thread.currentThread().isInterrupted()) {
      throw new NoVerdict("interrupted");
    }
    harms.stopIfEnough();
  }

  private void walk(Behaviour behaviour, List<Move> start) {
    stopIfAsked();
    CallWeights habits = behaviour.habits();
    Walk walk = proposal.start(habits);
    if (walk.follow(start)) {
      walk.wander(new Random(behaviour.seed()));
    }
    List<Move> wandered = walk.trace().history().moves();
    boolean stalls = behaviour.settles() && !walk.settle().isEmpty();
    behaviours++;
    Trace trace = walk.trace();
    calls += trace.events().size();
    // Where the base does all the same, any harm is the base's too.
    boolean parts = !start.isEmpty() || noteLead(trace, habits);
    if (parts) {
      harms.consider("simulation", mode, trace);
    }
    if (stalls) {
      considerStall(wandered, habits.nodes());
    }
  }

  private boolean noteLead(Trace trace, CallWeights habits) {
    Optional<Mismatch> first = Lockstep.with(base.engineFor(habits)).follow(trace);
    first.ifPresent(
        found -> {
          List<Move> moves = trace.history().moves().subList(0, found.calls().size());
          Walk other = base.start(habits);
          other.follow(moves);
          StepDifference.first(other.trace(), trace)
              .ifPresent(
                  parting ->
                      leads.merge(
                          parting,
                          new DivergingHistory(parting, mode, moves, true),
                          (old, now) -> now.moves().size() < old.moves().size() ? now : old));
        });
    return first.isPresent();
  }

  private void considerStall(List<Move> moves, int ofTheWalk) {
    // A node that has made no call may yet be the one that stalls.
    int nodes = stallsAfter(moves, proposal, 1).isEmpty() ? ofTheWalk : 1;
    Shrinker.Failure stalls =
        fewer ->
            Optional.of(fewer)
                .filter(
                    some ->
                        !stallsAfter(some, proposal, nodes).isEmpty()
                            && !stallsTheBase(some, nodes));
    if (harms.any() || stalls.in(moves).isEmpty()) {
      return;
    }
    // The shrinker keeps the last call, so the history is first cut to its shortest start that
    // stalls.
    List<Move> start =
        IntStream.rangeClosed(1, moves.size())
            .mapToObj(length -> moves.subList(0, length))
            .filter(some -> stalls.in(some).isPresent())
            .findFirst()
            .orElse(moves);
    List<Move> shortest = Shrinker.shrink(start, stalls, SHRINKING);
    Walk walk = proposal.start(CallWeights.justFor(shortest, nodes));
    walk.follow(shortest);
    List<String> kinds = walk.settle();
    List<Move> all = walk.trace().history().moves();
    kinds.forEach(
        kind ->
            harms.addStall(
                Counterexample.of("simulation", mode, Finding.stall(kind), all, all.size())));
  }

  private boolean stallsTheBase(List<Move> moves, int nodes) {
    Trace own = sides.proposal().tryOut(new History(moves, mode));
    // A call that had to wait did nothing here, but may lead the base elsewhere.
    return Stream.concat(
            Stream.of(own), Retries.neverMade(own).map(sides.proposal()::tryOut).stream())
        .flatMap(
            trace -> Stream.concat(Stream.of(trace.history()), Retries.under(sides.base(), trace)))
        .anyMatch(other -> !stallsAfter(other.moves(), base, nodes).isEmpty());
  }

  private static List<String> stallsAfter(List<Move> moves, SimulatedClient walker, int nodes) {
    Walk walk = walker.start(CallWeights.justFor(moves, nodes));
    return walk.follow(moves) ? walk.settle() : List.of();
  }
}
