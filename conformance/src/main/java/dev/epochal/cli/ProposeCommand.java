package dev.epochal.cli;

import static java.util.stream.Collectors.joining;

import dev.epochal.model.ProposalTemplate;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import dev.epochal.tla.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "propose",
    description = "Write a proposal that starts from today's definition of some rules.",
    footer = "%nExample: epochal propose my-rule StepUpGuards")
final class ProposeCommand extends ReportCommand {
  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = "Its name, perhaps after a folder: my-rule gives MyRule.tla.")
  private Path name = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "RULE",
      description = "The rules to change; see epochal rules.")
  private List<String> rules = new ArrayList<>();

  @Override
  Report report() {
    String module =
        Stream.of(String.valueOf(name.getFileName()).replaceFirst("\\.tla$", "").split("[-_ ]+"))
            .map(StringUtils::capitalize)
            .collect(joining());
    if (!module.matches("[A-Za-z][A-Za-z0-9]*")
        || spec().file(module + ".tla").isPresent()
        || module.equals(Model.ROOT)) {
      throw new BadInput(
          name
              + " cannot name a proposal: use letters, digits and hyphens, and no name of a module of the spec");
    }
    Path file = name.resolveSibling(module + ".tla");
    if (Files.exists(file)) {
      throw new BadInput(file + " exists, and is left as it is");
    }
    TextFile.write(file, new ProposalTemplate(spec().parsed(), rules).module(module));
    String verdict =
        "Wrote " + file + ". Edit it, then run: epochal review " + Words.shell(file.toString());
    return new Report("propose", Status.NOTHING_NEW, verdict, List.of());
  }
}
