package dev.epochal.review;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engines.Judge;
import dev.epochal.history.Calls;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Source;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.tla.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What an edited copy of the spec changes beside the rules. Its rules are judged by the shipped
 * promises, client and scopes, so that no edit of a check can pass for a fix.
 */
final class SpecEdits {
  private final Judge shipped;
  private final Judge edited;
  private final Set<String> engineModules;

  SpecEdits(Judge shipped, Judge edited) {
    this.shipped = shipped;
    this.edited = edited;
    engineModules = edited.rules().spec().parsed().moduleNames();
  }

  /** The edited rules under the shipped checks, unless they need the edited ones to load. */
  Optional<Judge> underShippedChecks() {
    return judge(edited.rules(), shipped.rules().spec(), edited.rules().spec());
  }

  /** The base's rules under the edited checks, likewise. */
  Optional<Judge> baseUnderEditedChecks() {
    return judge(shipped.rules(), edited.rules().spec(), shipped.rules().spec());
  }

  /** Whether the edited engine has no word for some call, as in a copy of an earlier spec. */
  boolean lacksCalls() {
    return !edited
        .rules()
        .spec()
        .parsed()
        .terms()
        .map(Term::literal)
        .collect(toSet())
        .containsAll(Calls.NAMES);
  }

  /** The shipped scopes, but for wild ones whose calls the edited engine may lack. */
  List<Scope> runnable(List<Scope> scopes) {
    if (!lacksCalls()) {
      return scopes;
    }
    return scopes.stream()
        .filter(scope -> !scope.isUnbounded())
        .map(scope -> scope.isWild() ? edited.rules().spec().scope(scope.name()) : scope)
        .toList();
  }

  /** The promises use State.tla and Forms.tla too. */
  boolean changesTheVocabulary() {
    return !changedIn("State", "Engine").isEmpty()
        || (engineModules.contains("Forms") && !changedIn("Forms", "Engine").isEmpty());
  }

  /** A sentence for each promise, obligation, scope and module of checks that differs. */
  List<String> differences() {
    List<String> all = new ArrayList<>();
    compare("promise", shipped.catalog().promises(), edited.catalog().promises(), all);
    compare("flaw", shipped.catalog().flaws(), edited.catalog().flaws(), all);
    compare("obligation", shipped.catalog().obligations(), edited.catalog().obligations(), all);
    if (lacksCalls()) {
      all.add(
          "Its engine lacks calls of the shipped one, so only the scopes that it has itself are searched, and nothing beyond them.");
    }
    compare("scope", scopes(shipped), scopes(edited), all);
    for (Source module : shipped.rules().spec().modules()) {
      if (Set.of("State", "Forms").contains(module.name())
          || !engineModules.contains(module.name())) {
        List<String> changed =
            changedIn(
                module.name(),
                Set.of("MCWild", "MCUnbounded", "Normal").contains(module.name())
                    ? module.name()
                    : "MCLiveness");
        if (!changed.isEmpty()) {
          all.add("In " + module.name() + ".tla it changes " + String.join(", ", changed) + ".");
        }
      }
    }
    return all;
  }

  private List<String> changedIn(String module, String root) {
    return edited.rules().spec().changesFrom(shipped.rules().spec(), module, root);
  }

  private Optional<Judge> judge(RuleSet rules, Spec checks, Spec engine) {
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
    Map<String, List<String>> byVerb = new TreeMap<>();
    Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .sorted()
        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
        .forEach(
            name ->
                byVerb
                    .computeIfAbsent(
                        !after.containsKey(name)
                            ? "lacks"
                            : before.containsKey(name) ? "changes" : "adds",
                        verb -> new ArrayList<>())
                    .add(name));
    byVerb.forEach(
        (verb, names) ->
            sentences.add(
                "It "
                    + verb
                    + " the "
                    + what
                    + (names.size() > 1 ? "s " : " ")
                    + String.join(", ", names)
                    + "."));
  }
}
