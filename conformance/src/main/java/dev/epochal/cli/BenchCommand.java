package dev.epochal.cli;

import dev.epochal.maintain.bench.Bench;
import dev.epochal.maintain.past.PastRules;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    description = "Time the checks, side by side with what they are compared with.",
    footer = "%nExample: epochal bench --against-tlc failover,recreate")
final class BenchCommand extends ReportCommand {
  private static final String TIER = "quick";

  @Option(
      names = "--against-tlc",
      paramLabel = "SCOPE",
      split = ",",
      description =
          "Time verify against bare TLC: on these scopes, or with the word quick on that tier.")
  private List<String> againstTlc = new ArrayList<>();

  @Option(
      names = "--review",
      paramLabel = "PROPOSAL",
      split = ",",
      description = "Time reviews against check. The word history stands for all the past rules.")
  private List<String> proposals = new ArrayList<>();

  @Option(
      names = "--scaling",
      paramLabel = "SCOPE",
      split = ",",
      description = "Time a transition in two scopes: a small one, then one ten times the size.")
  private List<String> scaling = new ArrayList<>();

  @Override
  Report report() {
    if (againstTlc.isEmpty() && proposals.isEmpty() && scaling.isEmpty()) {
      throw new BadInput("bench needs --against-tlc, --review or --scaling. make bench gives all.");
    } else if (!scaling.isEmpty() && scaling.size() != 2) {
      throw new BadInput("--scaling takes two scopes, as in SMALL,LARGE");
    } else if (specFolder().isPresent()) {
      throw new BadInput("bench times the shipped spec, so it takes no --spec");
    }
    Spec spec = spec();
    List<Scope> compared =
        againstTlc.stream().filter(name -> !name.equals(TIER)).distinct().map(spec::scope).toList();
    List<Scope> pair = scaling.stream().map(spec::scope).toList();
    Bench bench = new Bench(Epochal.class, err()::println);
    if (!proposals.isEmpty()) {
      bench.reviews(
          proposals.stream()
              .flatMap(name -> name.equals("history") ? PastRules.names(spec) : Stream.of(name))
              .distinct()
              .toList());
    }
    if (againstTlc.contains(TIER)) {
      bench.tierAgainstTlc();
    }
    if (!compared.isEmpty()) {
      bench.againstTlc(compared);
    }
    if (!pair.isEmpty()) {
      bench.scaling(pair.get(0), pair.get(1));
    }
    return bench.report();
  }
}
