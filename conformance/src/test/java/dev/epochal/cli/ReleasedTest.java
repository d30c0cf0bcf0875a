package dev.epochal.cli;

import static dev.epochal.testing.Fixtures.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.driver.Drivers;
import dev.epochal.driver.JavaDriver;
import dev.epochal.engine.twins.Twins;
import dev.epochal.engines.Judge;
import dev.epochal.support.Words;
import dev.epochal.testing.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What commit 546f34b offered still works. It wrote or accepted the files under src/test/released,
 * so they are never edited. {@code make test-released} checks its Java types, store and spec.
 */
class ReleasedTest {
  private static final Path RELEASED = Path.of("src/test/released");

  @TempDir Path folder;

  @Test
  void everyNameIsStillThere() throws IOException {
    assertThat(names()).containsAll(Files.readAllLines(RELEASED.resolve("names.txt")));
  }

  /** A proposal extends State, so a new name there could clash with one of its helpers. */
  @Test
  void stateHasNoNewWord() throws IOException {
    assertThat(names().stream().filter(name -> name.startsWith("word ")))
        .isSubsetOf(Files.readAllLines(RELEASED.resolve("names.txt")));
  }

  @ParameterizedTest
  @CsvSource({
    "run.json, 0, run --explain --proposal @UsersRule.tla --format json @every-call.scenario",
    "accepted.json, 0, validate --format json @accepted.jsonl",
    "rejected.json, 1, validate --format json --out target/released @rejected.jsonl"
  })
  void aCommandPrintsWhatItDid(String file, int exit, String command) {
    Drivers.Ran ran = epochal(command);

    assertThat(RELEASED.resolve(file)).content().isEqualTo(ran.out());
    assertThat(ran.status()).isEqualTo(exit);
  }

  @Test
  void aTraceIsWhatItWasWithTypes() {
    Drivers.Ran ran = epochal("export --itf --proposal prune-before-record @half-done.scenario");

    assertThat(RELEASED.resolve("half-done.itf.json"))
        .content()
        .isEqualTo(ran.out().replaceFirst(",\n *\"varTypes\" : \\{(\n.*){4}", ""));
    assertThat(ran.status()).isZero();
  }

  @Test
  void junitXmlIsWhatItWasWithTimes() throws IOException {
    Path xml = folder.resolve("run.xml");
    epochal("run --proposal @UsersRule.tla --junit-xml " + xml + " @every-call.scenario");

    assertThat(RELEASED.resolve("run.xml"))
        .content()
        .isEqualTo(Files.readString(xml).replaceAll(" time=\"[0-9.]+\"", ""));
  }

  @Test
  void theDriverRepliesAsItDid() throws IOException {
    StringWriter replies = new StringWriter();
    try (InputStream requests = Files.newInputStream(RELEASED.resolve("requests.jsonl"))) {
      new JavaDriver(Twins.named("prune-before-record").orElseThrow())
          .serve(requests, new PrintWriter(replies));
    }

    // Its hello offers more calls, and is otherwise the same.
    assertThat(RELEASED.resolve("replies.jsonl"))
        .content()
        .isEqualTo(
            replies
                .toString()
                .replaceFirst("\"drop_no_wait\",", "")
                .replaceFirst("\"sweep\",.*\"checkpoint_fail\",", ""));
  }

  private static Drivers.Ran epochal(String command) {
    return Drivers.epochal(command.replace("@", RELEASED + "/").split(" ", -1));
  }

  private static Set<String> names() {
    Set<String> names = new TreeSet<>();
    Epochal.commandLine()
        .getSubcommands()
        .forEach(
            (name, command) -> {
              names.add("command " + name);
              for (OptionSpec option : command.getCommandSpec().options()) {
                for (String flag : option.names()) {
                  names.add("flag " + name + " " + flag + " " + option.arity());
                }
              }
            });
    Judge current = Fixtures.judge("current");
    SPEC.parsed().rules().forEach(rule -> names.add("rule " + rule.signature()));
    SPEC.parsed().definitions("State").stream()
        .filter(word -> !word.local())
        .forEach(word -> names.add("word " + word.name() + " " + word.parameters().size()));
    current.rules().guards().forEach(guard -> names.add("guard " + guard));
    current.catalog().promises().keySet().forEach(name -> names.add("promise " + name));
    current.catalog().obligations().keySet().forEach(name -> names.add("obligation " + name));
    SPEC.scopes().forEach(scope -> names.add("scope " + scope.name()));
    SPEC.proposals().forEach(proposal -> names.add("proposal " + Words.kebab(proposal.name())));
    return names;
  }
}
