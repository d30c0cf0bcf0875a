package dev.epochal.report;

import dev.epochal.engine.Outcome;
import dev.epochal.history.Calls;
import dev.epochal.history.Trace;
import dev.epochal.model.Rule;
import dev.epochal.model.RuleSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Says which rule decided a step. */
record Deciders(RuleSet rules) {
  /** The rule that names the step's guard; if none fired, those that give its effect. */
  List<Rule> of(Trace.Event event) {
    List<String> own = Calls.of(event.move()).rules();
    String guard = event.observed().guard();
    if (event.observed().outcome() == Outcome.Kind.BLOCKED) {
      return named(Stream.of("LocksNeeded"));
    } else if (guard.isEmpty()) {
      return named(own.stream().filter(name -> !name.endsWith("Guards")));
    }
    // Several calls can have a guard of one name, and a proposal can add one.
    return rules.parsed().rules().stream()
        .filter(
            rule ->
                Stream.of(rule.definition(), rules.definition(rule))
                    .anyMatch(definition -> rules.parsed().guardsOf(definition).contains(guard)))
        .min(Comparator.comparing((Rule rule) -> !own.contains(rule.name())))
        .stream()
        .toList();
  }

  private List<Rule> named(Stream<String> names) {
    return names.flatMap(name -> rules.parsed().rule(name).stream()).toList();
  }
}
