package dev.epochal.cli;

import dev.epochal.maintain.bench.Bench;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    description = "Time the checks, side by side with what they are compared with.",
    footer = "%nExample: epochal bench --against-tlc failover,recreate")
final class BenchCommand extends ReportCommand {
  @Option(
      names = "--against-tlc",
      paramLabel = "SCOPE",
      split = ",",
      description = "Time verify on these scopes, against bare TLC and against its -dump dot.")
  private List<String> againstTlc = new ArrayList<>();

  @Option(
      names = "--review",
      paramLabel = "PROPOSAL",
      split = ",",
      description = "Time check on the quick tier, then conform and these reviews on its cache.")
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
    List<Scope> compared = againstTlc.stream().distinct().map(spec::scope).toList();
    List<Scope> pair = scaling.stream().map(spec::scope).toList();
    Bench bench = new Bench(Epochal.class, err()::println);
    if (!proposals.isEmpty()) {
      bench.cached(proposals);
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
