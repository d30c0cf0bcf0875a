package dev.epochal.cli;

import dev.epochal.driver.Driver;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.run.EngineUnderTest;
import dev.epochal.run.ScenarioCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Run scenario files on the spec and on the Java engine or a driver.",
    footer = "%nExample: epochal run --explain spec/findings")
final class RunCommand extends ReportCommand {
  @Mixin private ClientOption client = new ClientOption();
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private DriverOption driver = new DriverOption();
  @Mixin private BudgetOptions budget = new BudgetOptions();

  @Option(
      names = "--explain",
      description = "Show each step's guard, and the obligations and promises that it breaks.")
  private boolean explain;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Scenario files, or folders of them.")
  private List<Path> files = new ArrayList<>();

  @Override
  Report report() {
    return budget.asOneStage(this::runAll);
  }

  private Report runAll() {
    Judge judge = client.judge(proposal.rules(spec()));
    return showsEveryRun() ? judge.confirming(() -> runAll(judge)) : runAll(judge);
  }

  private Report runAll(Judge judge) {
    ScenarioCheck.Listener progress = progress().ofScenarios(System::nanoTime);
    if (driver.isGiven()) {
      try (Driver started = driver.start()) {
        return new ScenarioCheck(judge, started, drawsPage(), progress).run(files, client.mode());
      }
    }
    String rules = judge.rules().name();
    EngineUnderTest twin = new EngineUnderTest.Twin(rules, JavaEngine.twinOf(rules));
    return new ScenarioCheck(judge, twin, drawsPage(), progress).run(files, client.mode());
  }

  @Override
  Report printed(Report report) {
    return showsEveryRun() ? report : report.without(Section.EXPLANATION);
  }

  /** Whether the report also shows the scenarios that pass, as an HTML page does. */
  private boolean showsEveryRun() {
    return explain || drawsPage();
  }
}
