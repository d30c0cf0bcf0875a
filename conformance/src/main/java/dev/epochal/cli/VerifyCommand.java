package dev.epochal.cli;

import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.report.Report;
import dev.epochal.search.SimulatedClient;
import dev.epochal.verify.Bounds;
import dev.epochal.verify.Simulation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Model-check the scopes and replay every transition on the Java engine.",
    footer = "%nExample: epochal verify --scope window")
final class VerifyCommand extends SearchCommand {
  @Mixin private ClientOption client = new ClientOption();
  @Mixin private ProposalOption proposal = new ProposalOption();

  @ArgGroup(exclusive = false, heading = "Simulation:%n")
  private @Nullable SimulationOptions simulation;

  @Override
  Report report() {
    if (simulation == null) {
      return verification(client.judge(proposal.rules(spec())), List.of()).verify();
    }
    Bounds bounds = simulation.bounds(nodes(), tables());
    return limits.asOneStage(() -> simulate(bounds));
  }

  private Report simulate(Bounds bounds) {
    Judge judge = client.judge(proposal.rules(spec()));
    List<Mode> modes = mode().map(List::of).orElse(List.of(Mode.EPOCH, Mode.LEGACY));
    return Simulation.run(
        judge,
        JavaEngine.twinOf(judge.rules().name()).map(JavaEngine::new).orElse(null),
        namesScopes()
            ? scopes()
            : modes.stream().map(mode -> SimulatedClient.careful(judge, mode)).toList(),
        bounds,
        err()::println);
  }

  /** The options of {@code verify --simulate}. Each of the others requires --simulate. */
  static final class SimulationOptions {
    @Option(
        names = "--simulate",
        required = true,
        description =
            "Run long random behaviours instead: of the careful client in both modes, or of each"
                + " --scope's client.")
    boolean simulate;

    @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
    private long seed = 1;

    @Option(
        names = "--behaviours",
        paramLabel = "N",
        description = "For each client (default: 100).")
    private int behaviours = 100;

    @Option(names = "--length", paramLabel = "N", description = "Calls in each (default: 80).")
    private int length = 80;

    /** An argument of 0 stands for an option that was not given. */
    Bounds bounds(int nodes, int tables) {
      return new Bounds(seed, behaviours, length, tables == 0 ? 8 : tables, nodes == 0 ? 3 : nodes);
    }
  }
}
