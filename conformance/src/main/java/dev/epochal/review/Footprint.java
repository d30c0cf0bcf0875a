package dev.epochal.review;

import static java.util.stream.Collectors.toSet;

import dev.epochal.history.Calls;
import dev.epochal.model.ParsedSpec;
import dev.epochal.model.Rule;
import dev.epochal.model.RuleSet;
import dev.epochal.search.Explorer;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The definitions that Step may evaluate for one kind of call: all that it names, but for the
 * branches that Engine.tla keeps for other calls.
 */
public final class Footprint {
  private static final String ENGINE = "Engine";

  private final ParsedSpec spec;
  private final String call;
  private final Set<Definition> reached = Collections.newSetFromMap(new IdentityHashMap<>());

  Footprint(ParsedSpec spec, String call) {
    this.spec = spec;
    this.call = call;
    follow(spec.definition(ENGINE, "Step").orElseThrow());
  }

  /** The calls in which the two may part. An edited spec may differ anywhere. */
  static Set<String> callsThatMayDiffer(RuleSet base, RuleSet proposal) {
    Set<String> redefined = rulesThatMayDiffer(base, proposal);
    boolean edited = Stream.of(base, proposal).anyMatch(rules -> rules.spec().folder().isPresent());
    return Calls.NAMES.stream()
        .filter(
            call ->
                edited
                    || new Footprint(proposal.parsed(), call)
                        .names().stream().anyMatch(redefined::contains))
        .collect(toSet());
  }

  /**
   * Whether a promise of this search asks about a call that may never have been made, and whose
   * outcome these changed definitions may decide. Liveness asks whether a drop would succeed, and
   * the promise about locks whether a half-done call would wait.
   */
  public static boolean mayChangeAnUnmadeCall(
      Explorer.Result search, ParsedSpec spec, Collection<String> changed) {
    boolean waits =
        search.found().guards().keySet().stream().anyMatch(guard -> guard.endsWith("-lock"));
    return (search.scope().checksLiveness()
            && !Collections.disjoint(new Footprint(spec, "drop").names(), changed))
        || (waits
            && !search.scope().isWild()
            && spec.definitions("Locks").stream()
                .map(Definition::name)
                .anyMatch(changed::contains));
  }

  /** The rules in which the two may differ. An edited spec may differ in any. */
  static Set<String> rulesThatMayDiffer(RuleSet base, RuleSet proposal) {
    return Stream.of(base, proposal)
        .flatMap(
            rules ->
                rules.spec().folder().isPresent()
                    ? rules.parsed().rules().stream().map(Rule::name)
                    : rules.redefined().keySet().stream())
        .collect(toSet());
  }

  Set<String> names() {
    return reached.stream().map(Definition::name).collect(toSet());
  }

  private void follow(Definition definition) {
    if (reached.add(definition)) {
      follow(definition.body(), definition.module().equals(ENGINE));
    }
  }

  private void follow(Term term, boolean inEngine) {
    spec.definitionOf(term).ifPresent(this::follow);
    List<Term> parts = term.parts();
    boolean branches = term.is("$IfThenElse") || term.is("$Pair");
    for (int i = 0; i < parts.size(); i++) {
      if (!(inEngine && branches && i == 1 && isForOtherCalls(parts.get(0)))) {
        follow(parts.get(i), inEngine);
      }
    }
  }

  /** A form's name starts with that of its plain call, so a test of either lets it pass. */
  private boolean isForOtherCalls(Term condition) {
    if (condition.is("\\land")) {
      return condition.operands().stream().anyMatch(this::isForOtherCalls);
    } else if (!(condition.is("=") || condition.is("\\in")) || !isTheOp(condition.operand(0))) {
      return false;
    }
    Term allowed = condition.operand(1);
    return (allowed.is("$SetEnumerate") ? allowed.operands() : List.of(allowed))
        .stream().allMatch(name -> name.isString() && !call.startsWith(name.literal()));
  }

  private static boolean isTheOp(Term term) {
    return term.is("op")
        || term.is("form")
        || (term.is("$RcdSelect")
            && term.operand(0).is("call")
            && term.operand(1).literal().equals("op"));
  }
}
