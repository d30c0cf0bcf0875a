package dev.epochal.review;

import dev.epochal.history.Mode;
import dev.epochal.model.Procedure;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.tla.Configuration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the scopes in which a procedure is compared with the usual client. */
final class ProcedureScopes {
  private ProcedureScopes() {}

  /** The bounded scopes of the modes that the procedure is about, for a client with no lapse. */
  static List<Scope> among(ReviewPlan plan, RuleSet rules) {
    Procedure procedure = rules.procedure().orElseThrow();
    Set<Mode> safe = procedure.makesSafe();
    List<Scope> scopes =
        plan.scopes().stream()
            .filter(scope -> !scope.isWild() && !scope.isUnbounded())
            .filter(scope -> safe.isEmpty() || safe.contains(scope.mode()))
            .toList();
    if (scopes.isEmpty()) {
      throw new BadInput(
          "none of these scopes has a client that " + procedure.name() + " is about");
    }
    Stream<Scope> further =
        scopes.stream()
            .map(Scope::mode)
            .distinct()
            .filter(mode -> safe.contains(mode) && plan.beyond().contains(mode))
            .filter(
                mode ->
                    scopes.stream()
                        .noneMatch(scope -> scope.mode() == mode && scope.checksLiveness()))
            .flatMap(mode -> livenessAndWindow(rules.spec(), mode));
    return Stream.concat(scopes.stream(), further)
        .map(scope -> scope.with("Lapses", List.of()))
        .toList();
  }

  /**
   * A mode that has no scope of liveness gets one, and one of a planned step-down. Both have
   * restarts.
   */
  private static Stream<Scope> livenessAndWindow(Spec spec, Mode mode) {
    return Stream.of(
        inMode(spec.scope("liveness-legacy-rows"), mode, "demotion")
            .as("liveness-" + mode.word(), Scope.Tier.QUICK),
        inMode(spec.scope("window-rows"), mode, "window")
            .with("NodeCount", 1)
            .as("window-" + mode.word(), Scope.Tier.QUICK));
  }

  private static Scope inMode(Scope scope, Mode mode, String feature) {
    return scope
        .with("Mode", Configuration.Constant.of(mode.word()))
        .with("Features", List.of(feature, "restart"))
        // The server numbers its rows and its operations in one sequence, so the row needs an epoch
        // too.
        .with("MaxEpoch", mode == Mode.SERVER ? 3 : 2);
  }
}
