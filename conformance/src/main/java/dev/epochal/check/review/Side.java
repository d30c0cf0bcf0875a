package dev.epochal.check.review;

import dev.epochal.engines.Judge;
import dev.epochal.explore.Explorer;
import dev.epochal.explore.Witnessed;
import dev.epochal.model.RuleSet;
import java.util.List;
import java.util.stream.Stream;

/** One rule set's part in a comparison. */
record Side(Judge judge, List<Explorer.Result> results) {
  Stream<Witnessed> findings() {
    return results.stream().flatMap(result -> result.found().findings().stream());
  }

  String name() {
    RuleSet rules = judge.rules();
    return rules
        .spec()
        .folder()
        .map(folder -> rules.isCurrent() ? folder : rules.name() + " in " + folder)
        .orElse(rules.name());
  }
}
