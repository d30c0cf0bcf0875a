package dev.epochal.search;

import dev.epochal.engine.Outcome;
import dev.epochal.engine.Rules;
import dev.epochal.engine.State;
import dev.epochal.engines.Decoder;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Lockstep;
import dev.epochal.engines.Mismatch;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Decision;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.model.Scope;
import dev.epochal.search.ReachedStep.Mark;
import dev.epochal.support.Digest;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.Search;
import dev.epochal.tla.TlaValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.time.StopWatch;
import org.jspecify.annotations.Nullable;

/**
 * Is told each of TLC's transitions, and collects the findings and the distinct steps. Flaws are
 * read from transitions and not checked as invariants, because TLC checks an invariant only on new
 * states and stops at the first violation.
 *
 * <p>It also replays each transition on the Java twin, until the first mismatch. The twin's state
 * is kept beside each state that TLC has yet to explore, so a transition costs one call on a copy
 * of it.
 */
final class TransitionCollector implements Search<TransitionCollector.Place> {
  /** The histories that are kept of one finding. */
  private static final int WITNESSES = 12;

  /**
   * An added field that takes more values than this is counting without bound, since no scope has
   * nearly so many epochs, rows or operations.
   */
  private static final int MOST_SIZES = 32;

  /** How a state was first reached, and the Java engine's state there if it is compared. */
  record Place(@Nullable ReachedStep path, @Nullable Lockstep engine) {}

  /** A call of the spec, decoded once for all the transitions that make it. */
  private record DecodedCall(Move move, int id, long digest) {}

  /** What a distinct step shows, and how often it was taken. */
  private static final class Distinct {
    final String guard;
    final boolean changes;
    final long after;
    Mark mark = Mark.ON_THE_WAY;
    long times;

    Distinct(Observation expected, boolean changes) {
      guard = expected.guard();
      after = expected.digest();
      this.changes = changes;
    }
  }

  private final Scope scope;
  private final @Nullable Rules twin;
  private final long maxStates;
  private final Consumer<Counterexample> listener;
  private final Decoder decoder;
  private final Map<Long, DecodedCall> moves = new HashMap<>();
  private final Map<Long, Distinct> steps = new HashMap<>();
  private final StepTree.Builder tree = new StepTree.Builder();
  private final Set<Situation> situations = EnumSet.noneOf(Situation.class);
  private final NavigableSet<String> abilities = new TreeSet<>();
  private final SortedMap<Finding, Map<Long, ReachedStep>> findings = new TreeMap<>();
  private final StopWatch watch = StopWatch.createStarted();
  private @Nullable Mismatch mismatch;
  private long replayed;
  private long calls;
  private int depth;
  private long states;
  private volatile @Nullable Evaluator operators;

  /** The listener is given each history that harms the careful client, as soon as it is found. */
  TransitionCollector(SearchProcess.Job job, Consumer<Counterexample> listener) {
    this.listener = listener;
    scope = job.scope();
    twin = job.twin() == null ? null : JavaEngine.twinOf(job.twin()).orElseThrow();
    maxStates = job.maxStates();
    decoder = new Decoder(Numbering.of(scope));
  }

  /** How far the search has come. Another thread may ask, and may get an old answer. */
  String progress() {
    Optional<String> rule = Optional.ofNullable(operators).flatMap(Evaluator::substituteInProgress);
    return states + " " + depth + " " + rule.orElse("");
  }

  @Override
  public void started(Evaluator evaluated) {
    operators = evaluated;
  }

  @Override
  public Place initial() {
    return new Place(null, twin == null ? null : Lockstep.with(new JavaEngine(twin)));
  }

  @Override
  public Place transition(Place place, State from, State to) {
    TlaValue step = to.get("step");
    if (step.isNil()) {
      return place;
    }
    calls++;
    int node = to.get("mover").asInt();
    TlaValue world = from.get("world");
    TlaValue before = world.field("nodes").at(node);
    TlaValue shared = world.field("shared");
    long callKey = Digest.mix(step.field("call").digest(), step.field("given").digest());
    long stepKey = Digest.mix(callKey, Digest.mix(before.digest(), shared.digest()));

    DecodedCall made = moves.get(callKey + node);
    if (made == null) {
      made = decode(node, step);
      moves.put(callKey + node, made);
    }
    ReachedStep path = new ReachedStep(place.path(), made.move(), made.id());
    String lapse = to.get("lapse").asString();
    Mark mark = lapse.equals(Finding.CAREFUL) ? Mark.CAREFUL : Mark.DISTINCT;
    Distinct distinct = steps.get(stepKey);
    if (distinct == null || distinct.mark.compareTo(mark) < 0) {
      Observation expected = observation(step);
      if (distinct == null) {
        TlaValue result = step.field("result");
        boolean moved = result.field("node").digest() != before.digest();
        distinct = new Distinct(expected, moved || result.field("wrote").asBoolean());
        steps.put(stepKey, distinct);
      }
      distinct.mark = mark;
      Observation met =
          new Observation(Outcome.Kind.OK, "", decoder.node(before), decoder.checkpoint(shared));
      long start = Digest.mix(met.digest(), made.digest());
      tree.add(path, new ReachedStep.Effect(mark, start, Decision.of(expected), distinct.after));
      if (met.node() != null) {
        Situation.addThoseOf(met.node(), made.move(), expected, situations);
        if (mark == Mark.CAREFUL) {
          Ability.shownBy(met.node(), made.move(), expected).ifPresent(abilities::add);
        }
      }
    }
    distinct.times++;
    // The step has the flaws of a self-loop too, which the variable broken would miss.
    for (TlaValue flaw : step.field("flaws").elements()) {
      String promise = flaw.field("promise").asString();
      String kind = flaw.field("kind").asString();
      Finding finding = new Finding(lapse, promise, kind, made.move().wholeOp(), distinct.guard);
      Map<Long, ReachedStep> witnesses =
          findings.computeIfAbsent(finding, unused -> new LinkedHashMap<>());
      if (witnesses.size() < WITNESSES
          && witnesses.putIfAbsent(stepKey, path) == null
          && finding.byCarefulClient()) {
        listener.accept(counterexample(finding, List.of(path)));
      }
    }
    if (place.engine() == null || mismatch != null) {
      return new Place(path, null);
    }
    Lockstep engine = place.engine().copy();
    replayed++;
    if (!engine.agrees(made.move(), made.id(), OptionalLong.of(distinct.after))) {
      // Only hashes were compared, so the call is made again to see which fields differ.
      Lockstep again = place.engine().copy();
      mismatch = Mismatch.of(path.history(), again.step(made.move(), made.id(), observation(step)));
    }
    return new Place(path, engine);
  }

  @Override
  public void discovered(Place place) {
    depth = Math.max(depth, place.path() == null ? 0 : place.path().depth());
    if (++states > maxStates) {
      throw new NoVerdict("more than " + Words.number(maxStates) + " states");
    }
    Optional<String> field = decoder.fieldWithMoreSizesThan(MOST_SIZES);
    if (field.isPresent()) {
      throw new NoVerdict(
          "the added field %s grows without bound, or past %s values; cap it, as with Min(@ + 1, 2)"
              .formatted(field.get(), MOST_SIZES));
    }
  }

  boolean isFull() {
    return states > maxStates;
  }

  Exploration result(Search.End end) {
    List<Counterexample> found = new ArrayList<>();
    findings.forEach((finding, paths) -> found.add(counterexample(finding, paths.values())));
    if (!end.lasso().isEmpty()) {
      List<Move> lasso = Numbering.readable(scope, calls(end.lasso()));
      int loopStart = calls(end.lasso().subList(0, end.loopStart() + 1)).size();
      found.add(Counterexample.of(scope.name(), scope.mode(), Finding.stall(""), lasso, loopStart));
    }
    SortedMap<String, Long> guards = new TreeMap<>();
    steps.values().stream()
        .filter(step -> !step.guard.isEmpty())
        .forEach(step -> guards.merge(step.guard, step.times, Long::sum));
    return new Exploration(
        end.states(),
        calls,
        depth,
        steps.values().stream().filter(step -> step.changes).mapToLong(step -> step.times).sum(),
        steps.size(),
        replayed,
        watch.getDuration().toMillis(),
        guards,
        situations.stream().map(Situation::label).collect(Collectors.toCollection(TreeSet::new)),
        abilities,
        new TreeSet<>(end.substitutesUsed()),
        decoder.leftOut(),
        found,
        mismatch,
        tree.build());
  }

  private DecodedCall decode(int node, TlaValue step) {
    Move move = decoder.move(node, step);
    int id = step.field("call").field("id").asInt();
    return new DecodedCall(move, id, Digest.of(Arrays.asList(move.call(), move.given(), id)));
  }

  private Observation observation(TlaValue step) {
    return decoder.observation(step.field("result"), step.field("shared"));
  }

  private List<Move> calls(List<State> states) {
    return states.stream()
        .filter(state -> !state.get("step").isNil())
        .map(state -> decoder.move(state.get("mover").asInt(), state.get("step")))
        .toList();
  }

  private Counterexample counterexample(Finding finding, Collection<ReachedStep> ends) {
    List<List<String>> histories =
        ends.stream()
            .map(end -> Numbering.readable(scope, end.history()))
            .map(history -> history.stream().map(CallSyntax::print).toList())
            .toList();
    return new Counterexample(scope.name(), scope.mode(), finding, histories, -1);
  }
}
