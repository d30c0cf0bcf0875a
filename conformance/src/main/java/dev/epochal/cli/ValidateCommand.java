package dev.epochal.cli;

import dev.epochal.check.validate.Validation;
import dev.epochal.history.Mode;
import dev.epochal.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "validate",
    description = "Check WiredTiger's logs, or a recorded run of any engine, against the spec.",
    footer = "%nExample: epochal validate leader.log follower.log.gz")
final class ValidateCommand extends ReportCommand {
  @Mixin private ClientOption client = new ClientOption();
  @Mixin private ProposalOption proposal = new ProposalOption();

  @Option(
      names = "--mixed",
      description = "The client runs some nodes with epochs and some without, on purpose.")
  private boolean mixed;

  @Parameters(
      paramLabel = "LOG",
      arity = "1..*",
      description =
          "For each node, what it logged under verbose=[disaggregated_storage:2,timestamp:1]. Or"
              + " one file of JSON Lines, as docs/logs.md describes.")
  private List<Path> logs = List.of();

  @Override
  Report report() {
    return new Validation(client.judge(proposal.rules(spec())))
        .run(logs, mixed ? Optional.of(Mode.MIXED) : client.mode());
  }
}
