package dev.epochal.cli;

import dev.epochal.maintain.bench.Bench;
import dev.epochal.maintain.past.PastRules;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    description = "Time the checks, side by side with what they are compared with.",
    footer = "%nExample: epochal bench --against-tlc failover,recreate")
final class BenchCommand extends ReportCommand {
  private static final String TIER = "quick";

  @Option(
      names = "--against",
      paramLabel = "COMMAND",
      description =
          "Another build's installed command, which gets the work of --quick, --deep, --simulate and --review too.")
  private @Nullable Path other;

  @Option(names = "--quick", description = "Time verify on the quick tier.")
  private boolean quick;

  @Option(
      names = "--simulate",
      paramLabel = "N",
      description = "Time a simulation of so many behaviours.")
  private int behaviours;

  @Option(
      names = "--deep",
      paramLabel = "SCOPE",
      split = ",",
      description = "Time verify on these scopes. The word deep stands for that tier.")
  private List<String> deep = new ArrayList<>();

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
      description = "Time check and reviews. The word history stands for all the past rules.")
  private List<String> proposals = new ArrayList<>();

  @Option(
      names = "--scaling",
      paramLabel = "SCOPE",
      split = ",",
      description = "Time a transition in two scopes: a small one, then one ten times the size.")
  private List<String> scaling = new ArrayList<>();

  @Override
  Report report() {
    if (!quick
        && behaviours <= 0
        && Stream.of(againstTlc, proposals, deep, scaling).allMatch(List::isEmpty)) {
      throw new BadInput("bench needs something to time. See its --help, or run make bench.");
    } else if (!scaling.isEmpty() && scaling.size() != 2) {
      throw new BadInput("--scaling takes two scopes, as in SMALL,LARGE");
    } else if (specFolder().isPresent()) {
      throw new BadInput("bench times the shipped spec, so it takes no --spec");
    }

    Spec spec = spec();
    List<Scope> compared =
        againstTlc.stream().filter(name -> !name.equals(TIER)).distinct().map(spec::scope).toList();
    List<Scope> pair = scaling.stream().map(spec::scope).toList();
    List<Scope> large =
        deep.contains("deep")
            ? spec.scopes().stream().filter(scope -> scope.tier() == Scope.Tier.DEEP).toList()
            : deep.stream().map(spec::scope).toList();
    Bench bench = new Bench(Epochal.class, Optional.ofNullable(other), err()::println);
    if (quick) {
      bench.quickTier();
    }
    if (behaviours > 0) {
      bench.simulation(behaviours);
    }
    if (!proposals.isEmpty()) {
      bench.reviews(
          proposals.stream()
              .flatMap(name -> name.equals("history") ? PastRules.names(spec) : Stream.of(name))
              .distinct()
              .toList());
    }
    if (!large.isEmpty()) {
      bench.deep(large);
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
