package dev.epochal.report;

import dev.epochal.engine.Outcome;
import dev.epochal.history.Schema;
import dev.epochal.history.Trace;
import dev.epochal.spec.Rule;
import dev.epochal.spec.RuleSet;
import dev.epochal.spec.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which rule decided a step. */
final class Rulebook {
  private final RuleSet ruleSet;
  private final List<Rule> rules;

  Rulebook(RuleSet ruleSet) {
    this.ruleSet = ruleSet;
    this.rules = Rule.allOf(ruleSet.spec());
  }

  String name() {
    return ruleSet.name();
  }

  /** The rule that names the step's guard; if none fired, those that give its effect. */
  List<Rule> deciding(Trace.Event event) {
    List<String> own = Schema.of(event.move()).rules();
    if (event.observed().outcome() == Outcome.Kind.BLOCKED) {
      return named(Stream.of("LocksNeeded"));
    } else if (event.observed().guard().isEmpty()) {
      return named(own.stream().filter(name -> !name.endsWith("Guards")));
    }
    String guard = '"' + event.observed().guard() + '"';
    // Several calls can have a guard of one name, and a proposal can add one.
    return rules.stream()
        .filter(
            rule ->
                rule.definition().contains(guard)
                    || proposal(rule).filter(module -> module.text().contains(guard)).isPresent())
        .sorted(
            Comparator.comparing((Rule rule) -> !own.contains(rule.name()))
                .thenComparing(rule -> !rule.name().endsWith("Guards"))
                .thenComparing(rule -> !rule.definition().contains(guard)))
        .limit(1)
        .toList();
  }

  List<Rule> redefined() {
    return named(ruleSet.redefined().keySet().stream());
  }

  /** The module that redefines the rule, if one does. */
  Optional<Source> proposal(Rule rule) {
    return Optional.ofNullable(ruleSet.redefined().get(rule.name()));
  }

  private List<Rule> named(Stream<String> names) {
    return names.flatMap(name -> rules.stream().filter(rule -> rule.name().equals(name))).toList();
  }
}
