package dev.epochal.cli;

import dev.epochal.check.validate.Validation;
import dev.epochal.report.Report;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "validate",
    description = "Check a recorded run of any engine against the spec.",
    footer = "%nExample: epochal validate run.jsonl")
final class ValidateCommand extends ReportCommand {
  @Mixin private ProposalOption proposal = new ProposalOption();

  @Option(
      names = "--mixed",
      description = "The client runs some nodes with epochs and some without, on purpose.")
  private boolean mixed;

  @Parameters(paramLabel = "LOG", description = "JSON Lines, as docs/logs.md describes.")
  private Path log = Path.of("");

  @Override
  Report report() {
    return new Validation(proposal.judge(spec())).run(log, mixed);
  }
}
