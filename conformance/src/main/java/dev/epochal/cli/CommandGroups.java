package dev.epochal.cli;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lists the commands by task. */
final class CommandGroups {
  private static final List<Map.Entry<String, List<String>>> GROUPS =
      List.of(
          Map.entry("To change a rule", List.of("rules", "propose", "review")),
          Map.entry(
              "To question the rules",
              List.of("verify", "check", "find", "obligations", "scopes", "serve", "work")),
          Map.entry(
              "To check a history or an engine",
              List.of("run", "validate", "conform", "driver", "export")),
          Map.entry("For your shell", List.of("help", "completion")),
          Map.entry(
              "For Epochal's maintainers",
              List.of("bench", "mutate", "pin", "history", "remedies", "stress")));

  private CommandGroups() {}

  static void listIn(CommandLine root) {
    root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, help -> "");
    root.getHelpSectionMap()
        .put(
            UsageMessageSpec.SECTION_KEY_COMMAND_LIST,
            help -> GROUPS.stream().map(group -> list(help, group)).collect(joining()));
  }

  private static String list(Help help, Map.Entry<String, List<String>> group) {
    Map<String, Help> commands = new LinkedHashMap<>();
    group.getValue().forEach(name -> commands.put(name, help.subcommands().get(name)));
    return help.createHeading("%n%s:%n", group.getKey()) + help.commandList(commands);
  }
}
