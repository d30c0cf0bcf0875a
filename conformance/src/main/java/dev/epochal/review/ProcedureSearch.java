package dev.epochal.review;

import dev.epochal.engines.Judge;
import dev.epochal.history.Flaw;
import dev.epochal.history.Harm;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Shrinker;
import dev.epochal.history.Trace;
import dev.epochal.model.Scope;
import dev.epochal.search.Behaviour;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.search.Walk;
import dev.epochal.search.SimulatedClient;
import dev.epochal.support.Digest;
import dev.epochal.tla.Configuration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Looks for harm to a client that follows a procedure, and has no lapse.
 *
 * @param without the obligations that it does not keep all the same
 */
record ProcedureSearch(Explorer explorer, Judge judge, List<String> without) {
  static final int BEHAVIOURS = 150;

  private static final int LENGTH = 80;
  private static final int NODES = 3;
  private static final int TABLES = 4;
  private static final int SHRINKING = 4_000;

  List<Explorer.Result> inScopes(List<Scope> scopes) {
    return explorer.cachedOrSearch(
        judge.rules(),
        scopes.stream().map(scope -> scope.with("Lapses", List.of()).without(without)).toList());
  }

  /**
   * For a mode that has no scope of liveness: that, and a planned step-down, each with restarts.
   */
  Stream<Scope> furtherIn(Mode mode) {
    return Stream.of(
        like("liveness-legacy-rows", mode, "demotion")
            .as("liveness-" + mode.word(), Scope.Tier.QUICK),
        like("window-rows", mode, "window")
            .with("NodeCount", 1)
            .as("window-" + mode.word(), Scope.Tier.QUICK));
  }

  /**
   * The harms that random behaviours end in, each once and shrunk. It tells which branches they
   * took.
   */
  List<Counterexample> simulated(Mode mode, Consumer<Set<String>> taken) {
    SimulatedClient walker =
        new SimulatedClient(
            judge,
            SimulatedClient.carefulClient(judge.rules().spec(), mode).without(without),
            NODES,
            TABLES);
    Random random = new Random(Digest.of(mode));
    Set<Finding> seen = new HashSet<>();
    List<Counterexample> found = new ArrayList<>();
    for (int i = 0; i < BEHAVIOURS; i++) {
      Behaviour behaviour = Behaviour.draw(random, NODES, TABLES, LENGTH);
      Walk walk = walker.start(behaviour.habits()).wander(new Random(behaviour.seed()));
      List<Move> moves = walk.trace().history().moves();
      lastHarm(walk.trace())
          .filter(seen::add)
          .ifPresent(
              harm ->
                  found.add(
                      Counterexample.of("simulation", mode, harm, shrunk(moves, mode, harm), -1)));
    }
    taken.accept(walker.exercised());
    return found;
  }

  private Scope like(String name, Mode mode, String feature) {
    return judge
        .rules()
        .spec()
        .scope(name)
        .with("Mode", Configuration.Constant.of(mode.word()))
        .with("Features", List.of(feature, "restart"))
        // The server's row takes a place among the epochs.
        .with("MaxEpoch", mode == Mode.SERVER ? 3 : 2);
  }

  private List<Move> shrunk(List<Move> moves, Mode mode, Finding harm) {
    return Shrinker.shrink(
        moves,
        fewer ->
            Optional.of(judge.tryOut(new History(fewer, mode)))
                .filter(
                    trace ->
                        without.containsAll(trace.breaches())
                            && lastHarm(trace).equals(Optional.of(harm)))
                .map(trace -> trace.history().moves()),
        SHRINKING);
  }

  /** What the last call brought, if that is the first harm and more than a wrong queue. */
  private static Optional<Finding> lastHarm(Trace trace) {
    return trace.events().stream()
        .filter(event -> harms(event).findAny().isPresent())
        .findFirst()
        .filter(trace.events().get(trace.events().size() - 1)::equals)
        .flatMap(
            last ->
                harms(last)
                    .map(flaw -> Finding.of(Finding.CAREFUL, flaw, last))
                    .sorted()
                    .findFirst());
  }

  private static Stream<Flaw> harms(Trace.Event event) {
    return event.flaws().stream().filter(flaw -> flaw.harm() != Harm.LATENT_FAULT);
  }
}
