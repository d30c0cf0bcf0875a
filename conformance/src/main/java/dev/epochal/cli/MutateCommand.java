package dev.epochal.cli;

import dev.epochal.engines.Judge;
import dev.epochal.maintain.mutate.Mutant;
import dev.epochal.maintain.mutate.Mutants;
import dev.epochal.maintain.mutate.Mutation;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "mutate",
    description = "Drop each guard and move each comparison of the spec, and say what catches it.",
    footer = "%nExample: epochal mutate --only not-above-checkpoint")
final class MutateCommand extends ReportCommand {

  @Mixin private SearchOptions search = new SearchOptions();

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      split = ",",
      description = "Only the mutants with this in their names, such as a guard or Pickup.tla.")
  private List<String> only = new ArrayList<>();

  @Override
  Report report() {
    Spec spec = spec();
    List<Mutant> all = Mutants.of(spec);
    for (String text : only) {
      if (all.stream().noneMatch(mutant -> mutant.name().contains(text))) {
        throw new BadInput("no mutant has \"" + text + "\" in its name");
      }
    }
    List<Mutant> chosen =
        all.stream()
            .filter(mutant -> only.isEmpty() || only.stream().anyMatch(mutant.name()::contains))
            .toList();
    return new Mutation(
            search.explorer(spec, err()), new Judge(RuleSet.current(spec)), search.scopes(spec))
        .run(chosen, only.isEmpty(), err()::println);
  }
}
