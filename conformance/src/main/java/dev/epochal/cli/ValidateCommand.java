package dev.epochal.cli;

import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.incident.SymptomSearch;
import dev.epochal.incident.Validation;
import dev.epochal.incident.verbose.QueueDump;
import dev.epochal.incident.verbose.VerboseLog;
import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.search.Explorer;
import dev.epochal.support.BadInput;
import java.nio.file.Path;
import java.time.Duration;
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
  private static final int MAX_SKEW_SECONDS = 1_000_000;

  @Mixin private ClientOption client = new ClientOption();
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  @Option(
      names = "--mixed",
      description = "The client runs some nodes with epochs and some without, on purpose.")
  private boolean mixed;

  @Option(
      names = "--clock-skew",
      paramLabel = "SECONDS",
      description =
          "How far the nodes' clocks may differ (default: 5). Clocks alone show no second leader"
              + " within that time.")
  private double skew = VerboseLog.USUAL_CLOCK_SKEW.toSeconds();

  @Parameters(
      paramLabel = "LOG",
      arity = "1..*",
      description =
          "For each node, what it logged under verbose=[disaggregated_storage:2,timestamp:1]. Or"
              + " one file of JSON Lines, as docs/logs.md describes.")
  private List<Path> logs = List.of();

  @Override
  Report report() {
    if (!(skew >= 0 && skew <= MAX_SKEW_SECONDS)) {
      throw new BadInput("--clock-skew takes a number of seconds from 0 to " + MAX_SKEW_SECONDS);
    }
    Judge judge = client.judge(proposal.rules(spec()));
    Optional<Mode> mode = mixed ? Optional.of(Mode.MIXED) : client.mode();
    Duration clockSkew = Duration.ofNanos(Math.round(skew * 1e9));
    return new Validation(judge)
        .run(logs, mode, clockSkew, (guard, dump) -> histories(judge, guard, dump));
  }

  /** Runs find for a dump, in just the scopes that are known to reach the guard, to save time. */
  private List<Section> histories(Judge judge, String guard, QueueDump dump) {
    List<Scope> scopes = SymptomSearch.scopesKnownToFire(judge.rules().spec(), guard);
    Explorer explorer = limits.explorer(Explorer.Limits.of(scopes), progress());
    return new SymptomSearch(explorer, judge, scopes).forDump(guard, dump);
  }
}
