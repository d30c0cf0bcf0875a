package dev.epochal.review;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engines.Judge;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Source;
import dev.epochal.model.Spec;
import dev.epochal.search.ComparedFinding;
import dev.epochal.search.Comparison;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Design;
import dev.epochal.search.Explorer.Result;
import dev.epochal.support.BadInput;
import dev.epochal.support.Lazy;
import dev.epochal.support.NoVerdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Compares an edited copy of the spec with the shipped one. The copy's rules are judged by the
 * shipped promises, client and scopes, so that weakening a check cannot pass for a fix.
 */
final class SpecEdits {
  private final Judge shipped;
  private final Judge edited;
  private final Optional<Judge> underShippedChecks;
  private final Supplier<List<String>> differences = Lazy.of(this::findDifferences);

  SpecEdits(Judge shipped, Judge edited) {
    this.shipped = shipped;
    this.edited = edited;
    underShippedChecks = judge(edited.rules(), shipped.rules().spec(), edited.rules().spec());
  }

  /** The edited rules under the shipped checks, or under their own if those do not fit them. */
  Judge underShippedChecks() {
    return underShippedChecks.orElse(edited);
  }

  /** Whether the checks that judge the edited rules are the shipped ones in every definition. */
  boolean isJudgedAsShipped() {
    return underShippedChecks.isPresent()
        && checkModules()
            .filter(engineModules()::contains)
            .allMatch(module -> changedIn(module).isEmpty());
  }

  /** A sentence for each promise, obligation, scope and module of checks that differs. */
  List<String> differences() {
    return differences.get();
  }

  /**
   * Searches the edited spec as it is, since an edited client or scope can bring harm of its own.
   * The shipped rules are judged by a new promise too, so that it is no harm to state one that they
   * break.
   */
  void searchUnderItsOwnChecks(Review review) {
    if (differences().isEmpty()) {
      return;
    }
    Design own = new Design(edited, review.plan.without());
    Comparison byOldFlaws = Comparison.ofClients(new Design(shipped, List.of()), own);
    Supplier<Comparison> byNewFlaws =
        Lazy.of(() -> Comparison.ofClients(shippedRulesUnderTheEditedChecks(), own));
    List<Scope> scopes =
        review.plan.scopes().stream()
            .filter(scope -> !scope.isWild())
            .filter(scope -> !scope.isUnbounded() || review.unbounded.caveat().isEmpty())
            .map(own::narrow)
            .toList();
    for (Result result : review.explorer.cachedOrSearch(edited.rules(), scopes)) {
      List<Counterexample> before =
          review.scopes.baseResults().stream()
              .filter(old -> old.scope().name().equals(result.scope().name()))
              .flatMap(Result::findings)
              .toList();
      for (Counterexample found : result.found().findings()) {
        if (found.finding().byCarefulClient()) {
          boolean isOld = shipped.catalog().flaws().containsKey(found.finding().kind());
          (isOld ? byOldFlaws : byNewFlaws.get())
              .ofScope(List.of(found), before).stream()
                  .filter(ComparedFinding::isBad)
                  .forEach(harm -> review.findings.addHarm(harm, edited));
        }
      }
    }
  }

  private Design shippedRulesUnderTheEditedChecks() {
    Optional<Judge> judge = judge(shipped.rules(), edited.rules().spec(), shipped.rules().spec());
    return new Design(judge.orElse(shipped), List.of());
  }

  private List<String> findDifferences() {
    List<String> all = new ArrayList<>();
    compare("promise", shipped.catalog().promises(), edited.catalog().promises(), all);
    compare("flaw", shipped.catalog().flaws(), edited.catalog().flaws(), all);
    compare("obligation", shipped.catalog().obligations(), edited.catalog().obligations(), all);
    compare("scope", scopes(shipped), scopes(edited), all);
    Set<String> usedByChecks = checkModules().collect(toSet());
    for (Source module : shipped.rules().spec().modules()) {
      String name = module.name();
      if ((usedByChecks.contains(name) || !engineModules().contains(name))
          && !changedIn(name).isEmpty()) {
        all.add("In " + name + ".tla it changes " + String.join(", ", changedIn(name)) + ".");
      }
    }
    return all;
  }

  private Set<String> engineModules() {
    return edited.rules().spec().parsed().moduleNames();
  }

  /** The modules that the promises use. The engine uses some of them too, such as State. */
  private Stream<String> checkModules() {
    return shipped.rules().spec().parsed("Promises").moduleNames().stream();
  }

  private List<String> changedIn(String module) {
    Spec spec = shipped.rules().spec();
    // One parse of MCWalk serves most modules.
    String root = spec.parsed("MCWalk").moduleNames().contains(module) ? "MCWalk" : module;
    return edited.rules().spec().changesFrom(spec, module, root);
  }

  /** Rules on a spec that has one copy's checks and another's engine, if those fit together. */
  private static Optional<Judge> judge(RuleSet rules, Spec checks, Spec engine) {
    Spec mixed = checks;
    for (String module : engine.parsed().moduleNames()) {
      mixed = mixed.with(module + ".tla", engine.file(module + ".tla").orElseThrow());
    }
    try {
      Judge judge = new Judge(RuleSet.of(mixed.at(engine), rules.arguments()));
      judge.trace(Scenario.parse("", "a open leader\na create t\na checkpoint").history());
      return Optional.of(judge);
    } catch (BadInput | NoVerdict doesNotFit) {
      return Optional.empty();
    }
  }

  private static Map<String, Object> scopes(Judge judge) {
    return judge.rules().spec().scopes().stream()
        .collect(
            toMap(Scope::name, scope -> List.of(scope.tier(), scope.module(), scope.config())));
  }

  private static void compare(
      String what, Map<String, ?> before, Map<String, ?> after, List<String> sentences) {
    SortedSet<String> all = new TreeSet<>(before.keySet());
    all.addAll(after.keySet());
    all.removeIf(name -> Objects.equals(before.get(name), after.get(name)));
    Function<String, String> verbFor =
        name -> !after.containsKey(name) ? "lacks" : before.containsKey(name) ? "changes" : "adds";
    for (String verb : List.of("adds", "changes", "lacks")) {
      List<String> names = all.stream().filter(name -> verbFor.apply(name).equals(verb)).toList();
      if (!names.isEmpty()) {
        String noun = names.size() > 1 ? what + "s" : what;
        sentences.add("It %s the %s %s.".formatted(verb, noun, String.join(", ", names)));
      }
    }
  }
}
