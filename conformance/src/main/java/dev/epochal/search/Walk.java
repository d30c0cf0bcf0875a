package dev.epochal.search;

import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engines.Decoder;
import dev.epochal.engines.Encoder;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Argument;
import dev.epochal.history.Flaw;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlaValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;

/** One behaviour of a {@link Walker}. It is over at a death, or at wrong data. */
public final class Walk {
  /** A cluster that is not settled by then may yet be, so nothing is claimed of it. */
  private static final int MOST_CALM_CALLS = 150;

  private final Walker walker;
  private final Evaluator spec;
  private final Habits habits;
  private final Numbering numbers;
  private final Decoder decoder;
  private final Offers offers;
  private final List<Trace.Event> events = new ArrayList<>();
  private final Set<String> lapses = new HashSet<>();
  private TlaValue world;
  private boolean over;

  Walk(Walker walker, Habits habits, Numbering numbers) {
    this.walker = walker;
    this.spec = walker.spec;
    this.habits = habits;
    this.numbers = numbers;
    decoder = new Decoder(numbers);
    offers = new Offers(habits, numbers);
    world = numbers.start(spec, walker.scope.mode());
  }

  public Trace trace() {
    return new Trace(List.copyOf(events), walker.scope.mode(), OptionalInt.empty());
  }

  /** How many creates and drops the client's log holds. */
  public int operations() {
    return world.field("log").elements().stream().mapToInt(TlaValue::size).sum();
  }

  /** Whether another walk of the same size has come to the same nodes and checkpoint. */
  public boolean hasTheNodesOf(Walk other) {
    return numbers.allNodes().stream()
        .allMatch(node -> seenAt(node).agreesWith(other.seenAt(node)));
  }

  /** Makes these calls, and says whether a careful client can, and live. */
  public boolean follow(List<Move> moves) {
    for (Move move : moves) {
      boolean closed = world.field("nodes").at(numbers.node(move.node())).isNil();
      if (over || closed != move.opens() || !makeCarefully(move)) {
        return false;
      }
    }
    return !over;
  }

  /** Makes as many random calls as its habits say. */
  public Walk wander(Random random) {
    // Offered from the start, a lapse would end most behaviours within a few steps.
    int carefulFor = random.nextInt(habits.length());
    for (int made = 0; made < habits.length() && !over; made++) {
      over = !step(random, made >= carefulFor) || over;
    }
    return this;
  }

  /** Turns calm, and gives the kinds of flaw that are left if the client runs out of calls. */
  public List<String> settle() {
    for (int made = 0;
        walker.canSettle && lapses.isEmpty() && !over && made < MOST_CALM_CALLS;
        made++) {
      List<TlaValue> owed = spec.call("Stalled", world).elements();
      if (owed.isEmpty()) {
        break;
      }
      // The highest stable values first, which is the shortest way.
      Optional<Move> next =
          spec.call("Settling", world).elements().stream()
              .map(pair -> offers.of(pair.at(1).asInt(), pair.at(2)).move())
              .max(
                  Comparator.comparing(
                          (Move move) ->
                              Argument.givenIn(move.call()).values().stream()
                                  .mapToLong(value -> move.call().op() == Op.SET ? value : -value)
                                  .sum())
                      .thenComparing(CallSyntax::print));
      if (next.isEmpty()) {
        return owed.stream()
            .filter(flaw -> !isOutOfNumbers())
            .map(flaw -> flaw.field("kind").asString())
            .distinct()
            .sorted()
            .toList();
      }
      makeCarefully(next.get());
    }
    return List.of();
  }

  /**
   * The client has an epoch for each operation and a timestamp for each row. After an abort, or in
   * a shrunk history, it may be unable to reach one that was used, and that is no rule's fault.
   */
  private boolean isOutOfNumbers() {
    if (walker.scope.mode() == Mode.SERVER) {
      return false;
    }
    // Its numbers count from 1.
    TlaValue room = spec.call("Room", world);
    int epochs = room.field("epochs").size();
    int timestamps = room.field("timestamps").size();
    return events.stream()
        .flatMap(event -> Argument.givenIn(event.move().call()).entrySet().stream())
        .anyMatch(used -> used.getValue() > (used.getKey().isEpoch() ? epochs : timestamps));
  }

  /**
   * Obligations are asked only of the call that is picked, which is much faster than asking of all.
   */
  private boolean step(Random random, boolean mayLapse) {
    List<TlaValue> owns = new ArrayList<>();
    for (int node = 1; node <= world.field("nodes").size(); node++) {
      owns.add(spec.call("NodeView", world, node));
    }
    for (TlaValue mover : spec.call("Movers", owns).elements()) {
      int node = mover.asInt();
      offers.add(node, spec.call("Calls", owns.get(node - 1), node == 1));
    }
    TlaValue everyone = spec.call("Everyone", world);
    return offers.makeOne(
        random,
        offer -> {
          TlaValue own = owns.get(numbers.node(offer.move().node()) - 1);
          return make(offer.move(), offer.call(), own, everyone, mayLapse);
        });
  }

  private Observation seenAt(int node) {
    return new Observation(
        Outcome.Kind.OK,
        "",
        decoder.node(world.field("nodes").at(node)),
        decoder.checkpoint(world.field("shared")));
  }

  private boolean makeCarefully(Move move) {
    return make(
        move,
        new Encoder(numbers).call(move, 0),
        spec.call("NodeView", world, numbers.node(move.node())),
        spec.call("Everyone", world),
        false);
  }

  /** Makes a call, unless it breaks an obligation that this client keeps. */
  private boolean make(Move move, Object call, TlaValue own, TlaValue everyone, boolean mayLapse) {
    TlaValue breaches = spec.call("Breaches", own, everyone, call);
    List<String> broken = new ArrayList<>();
    for (TlaValue breach : breaches.elements()) {
      broken.add(breach.asString());
    }
    broken.removeAll(walker.waived);
    boolean firstLapse =
        mayLapse && lapses.isEmpty() && broken.size() == 1 && walker.lapses.containsAll(broken);
    if (!firstLapse && !lapses.containsAll(broken)) {
      return false;
    }
    lapses.addAll(broken);
    TlaValue act = spec.call("Act", own, call, List.of(), breaches);
    TlaValue step = act.field("step");
    world = spec.call("Advance", world, numbers.node(move.node()), act);
    over = spec.call("Ends", act).asBoolean();
    List<Flaw> flaws = new ArrayList<>();
    for (TlaValue flaw : step.field("flaws").elements()) {
      flaws.add(flaw(flaw));
    }
    events.add(
        new Trace.Event(
            move,
            step.field("call").field("id").asInt(),
            decoder.observation(step.field("result"), step.field("shared")),
            broken,
            flaws));
    return true;
  }

  private Flaw flaw(TlaValue flaw) {
    String kind = flaw.field("kind").asString();
    return new Flaw(flaw.field("promise").asString(), kind, walker.catalog.flaw(kind).harm(), "");
  }
}
