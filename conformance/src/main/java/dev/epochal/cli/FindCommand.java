package dev.epochal.cli;

import dev.epochal.check.review.SymptomSearch;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "find",
    description =
        "Give the shortest histories that end in a symptom, and the obligation that each breaks.",
    footer = "%nExample: epochal find --guard stale-entry")
final class FindCommand extends ReportCommand {
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private SearchOptions search = new SearchOptions();

  @Option(names = "--guard", paramLabel = "NAME", description = "The guard that fired.")
  private String guard = "";

  @Option(names = "--promise", paramLabel = "NAME", description = "The promise that broke.")
  private String promise = "";

  @Option(
      names = "--flaw",
      paramLabel = "NAME",
      description = "The way in which it broke, such as lacks-table. It may also stand alone.")
  private String flaw = "";

  @Override
  Report report() {
    if (guard.isEmpty() == (promise + flaw).isEmpty()) {
      throw new BadInput("find needs either --guard NAME, or --promise NAME or --flaw NAME");
    }
    Spec spec = spec();
    SymptomSearch symptoms =
        new SymptomSearch(search.explorer(spec, err()), proposal.judge(spec), search.scopes(spec));
    return guard.isEmpty() ? symptoms.flaw(promise, flaw) : symptoms.guard(guard);
  }
}
