package dev.epochal;

import static dev.epochal.testing.Fixtures.PROJECT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.cli.Epochal;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Field;
import dev.epochal.history.Schema;
import dev.epochal.history.Signature;
import dev.epochal.history.Sort;
import dev.epochal.model.Catalog;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import dev.epochal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual says what the product does. */
class ManualTest {
  private static final Pattern SESSION = Pattern.compile("(?s)```console\\n(.*?)```");
  private static final Pattern LINK = Pattern.compile("]\\((?!http|#)([^)#]+)");

  @TempDir Path folder;

  /**
   * Each command is run by a shell, and must print what the page shows. Three dots stand for
   * anything.
   */
  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/reviewing.md", "docs/incidents.md"})
  @Tag("slow")
  void commandsPrintWhatThePageShows(String page) throws Exception {
    List<String> commands =
        SESSION
            .matcher(TextFile.read(PROJECT.resolve(page)))
            .results()
            .flatMap(session -> Stream.of(session.group(1).split("(?m)^\\$ ", -1)).skip(1))
            .toList();
    assertThat(commands).isNotEmpty();
    Files.createSymbolicLink(folder.resolve("docs"), PROJECT.resolve("docs"));
    for (String command : commands) {
      List<String> shown =
          command
              .lines()
              .skip(1)
              .flatMap(line -> Stream.of(line.split("\\.\\.\\.", -1)))
              .filter(piece -> !piece.isBlank())
              .toList();
      String printed = shell(command.lines().findFirst().orElseThrow());
      if (shown.isEmpty()) {
        assertThat(printed).as(command).isEmpty();
      } else {
        assertThat(printed).as(command).containsSubsequence(shown);
      }
    }
  }

  @Test
  void linksLeadSomewhere() throws IOException {
    try (Stream<Path> docs = Files.list(PROJECT.resolve("docs"))) {
      assertThat(
              Stream.concat(Stream.of(PROJECT.resolve("README.md")), docs)
                  .filter(page -> page.toString().endsWith(".md"))
                  .flatMap(
                      page ->
                          LINK.matcher(TextFile.read(page))
                              .results()
                              .map(link -> page.resolveSibling(link.group(1)))))
          .isNotEmpty()
          .allSatisfy(target -> assertThat(target).exists());
    }
  }

  @Test
  void namesEveryGuard() {
    assertThat(TextFile.read(PROJECT.resolve("docs/protocol.md")))
        .contains(quoted(Fixtures.judge("current").rules().guards()));
  }

  private static List<String> quoted(Set<String> names) {
    return names.stream().map(name -> "`" + name + "`").toList();
  }

  private String shell(String command) throws IOException {
    String epochal =
        "epochal() { %s -XX:TieredStopAtLevel=1 -cp %s %s \"$@\"; }; "
            .formatted(
                Words.shell(ProcessHandle.current().info().command().orElseThrow()),
                Words.shell(System.getProperty("java.class.path")),
                Epochal.class.getName());
    Process shell =
        new ProcessBuilder("sh", "-c", epochal + command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    return new String(shell.getInputStream().readAllBytes(), UTF_8);
  }

  @Test
  void givesTheSpecsSentenceForEachPromiseAndObligation() {
    Catalog catalog = Fixtures.judge("current").catalog();
    String page = TextFile.read(PROJECT.resolve("docs/promises.md"));

    catalog
        .promises()
        .forEach((name, says) -> assertThat(page).contains("| `" + name + "` | " + says + " |"));
    catalog
        .obligations()
        .forEach(
            (name, duty) ->
                assertThat(page)
                    .contains(
                        "| `"
                            + name
                            + "`"
                            + (duty.found() ? " +" : "")
                            + " | "
                            + duty.says()
                            + " |"));
  }

  @Test
  void listsTheCallsAndFieldsOfTheSchema() {
    String page = TextFile.read(PROJECT.resolve("docs/formats.md"));

    for (Signature call : Calls.ALL) {
      Stream<String> subject =
          call.subject() == Signature.Subject.NOTHING
              ? Stream.empty()
              : Stream.of(Words.lower(call.subject().name()));
      assertThat(page)
          .containsIgnoringWhitespaces(
              "| `"
                  + call.name()
                  + "` | "
                  + cell(Stream.concat(subject, call.arguments().stream().map(Argument::word)))
                  + " |");
    }
    assertListsFields(page, Schema.NODE);
  }

  private static void assertListsFields(String page, Sort sort) {
    if (!sort.fields().isEmpty()) {
      assertThat(page).contains("| " + cell(sort.fields().stream().map(Field::name)) + " |");
      sort.fields().forEach(field -> assertListsFields(page, field.sort()));
    }
  }

  private static String cell(Stream<String> names) {
    return names.collect(joining("`, `", "`", "`")).replace("``", "");
  }
}
