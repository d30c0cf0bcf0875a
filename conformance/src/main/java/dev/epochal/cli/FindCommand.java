package dev.epochal.cli;

import dev.epochal.engines.Judge;
import dev.epochal.incident.StateFilter;
import dev.epochal.incident.SymptomSearch;
import dev.epochal.incident.verbose.GuardMessage;
import dev.epochal.incident.verbose.QueueDump;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "find",
    description =
        "Give the shortest histories that end in a symptom, and the obligation that each breaks.",
    footer = "%nExample: epochal find --guard stale-entry")
final class FindCommand extends SearchCommand {
  @Mixin private ClientOption client = new ClientOption();
  @Mixin private ProposalOption proposal = new ProposalOption();

  @Option(
      names = "--guard",
      paramLabel = "NAME",
      description =
          "The guard that fired, or WiredTiger's error lines, with any dump of its queue.")
  private String guard = "";

  @Option(
      names = "--state",
      paramLabel = "JSON",
      description =
          "With --guard, what is known of the node before that call, as a log gives state or as"
              + " WiredTiger dumps it. Only the order of its numbers counts.")
  private String state = "";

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
    if (guard.isEmpty() && !state.isEmpty()) {
      throw new BadInput("--state goes with --guard");
    }
    Judge judge = client.judge(proposal.rules(spec()));
    SymptomSearch symptoms = new SymptomSearch(explorer(), judge, scopes());
    if (guard.isEmpty()) {
      return symptoms.flaw(promise, flaw);
    }
    Optional<QueueDump> dump = QueueDump.in(state.isEmpty() ? guard : state);
    if (dump.isPresent()) {
      return symptoms.guard(guardName(), StateFilter.of(dump.get(), judge));
    }
    return state.isEmpty()
        ? symptoms.guard(guardName())
        : symptoms.guard(guardName(), new StateFilter(state, judge));
  }

  private String guardName() {
    if (!StringUtils.containsWhitespace(guard.strip())) {
      return guard.strip();
    }
    String unknown =
        "no guard is known by that message. Give the first error that WiredTiger logged, or a"
            + " guard's name from epochal rules";
    return GuardMessage.in(guard).orElseThrow(() -> new BadInput(unknown)).decision().guard();
  }
}
