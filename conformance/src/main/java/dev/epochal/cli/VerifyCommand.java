package dev.epochal.cli;

import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.search.SimulatedClient;
import dev.epochal.verify.Bounds;
import dev.epochal.verify.Simulation;
import dev.epochal.verify.Verification;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "verify",
    description = "Model-check the scopes and replay every transition on the Java engine.",
    footer = "%nExample: epochal verify --scope window")
final class VerifyCommand extends ReportCommand {
  @Mixin private ClientOption client = new ClientOption();
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private SearchOptions search = new SearchOptions();

  @ArgGroup(exclusive = false, heading = "Simulation:%n")
  private @Nullable SimulationOptions simulation;

  @Override
  Report report() {
    Spec spec = spec();
    search.narrowTo(client);
    if (simulation != null) {
      Bounds bounds = simulation.bounds(search.nodes(), search.tables());
      return options(BudgetOptions.class).orElseThrow().asOneStage(() -> simulate(spec, bounds));
    }
    return new Verification(
            search.explorer(spec, err()),
            client.judge(proposal.rules(spec)),
            search.scopes(spec),
            search.isWholeTier())
        .verify();
  }

  private Report simulate(Spec spec, Bounds bounds) {
    Judge judge = client.judge(proposal.rules(spec));
    return Simulation.run(
        judge,
        JavaEngine.twinOf(judge.rules().name()).map(JavaEngine::new).orElse(null),
        search.namesScopes()
            ? search.scopes(spec)
            : search
                .mode()
                .map(Stream::of)
                .orElse(Stream.of(Mode.EPOCH, Mode.LEGACY))
                .map(mode -> SimulatedClient.careful(judge, mode))
                .toList(),
        bounds,
        err()::println);
  }
}
