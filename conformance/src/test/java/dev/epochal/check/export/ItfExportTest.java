package dev.epochal.check.export;

import static dev.epochal.check.driver.Drivers.JUDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.check.driver.Drivers;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ItfExportTest {
  private static final String RESTARTS = "a open follower\nb open follower\nb close\n";

  @Test
  void aStateFollowsEachCall(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.scenario"),
            """
            a open leader
            a create "<t \\"1\\">"
            a write "<t \\"1\\">" ts=18446744073709551614
            a publish t epoch=3 -> panic
            """);
    JsonNode itf = Json.OWN.readTree(Drivers.epochal("export", "--itf", file.toString()).out());
    assertThat(itf.path("vars")).hasToString("[\"nodes\",\"shared\",\"step\"]");
    assertThat(itf.has("loop")).isFalse();
    assertThat(itf.path("states")).hasSize(5);
    assertThat(itf.at("/states/0/step")).hasToString("{\"tag\":\"None\",\"value\":{\"#tup\":[]}}");
    JsonNode table = itf.at("/states/3/nodes/#map/0/1/tables/#map/0");
    assertThat(table.path(0).asText()).isEqualTo("<t \"1\">");
    assertThat(table.at("/1/stable/value/unsaved"))
        .hasToString("{\"#set\":[{\"#bigint\":\"18446744073709551614\"}]}");
    assertThat(itf.at("/states/4/step/value/guard").asText()).isEqualTo("publish-in-legacy-mode");
    assertThat(itf.at("/states/4/nodes")).hasToString("{\"#map\":[]}");
  }

  @Test
  void everyShippedScenarioExportsWithNoBareNumberOrNull() throws IOException {
    Map<String, String> shipped = Spec.shipped().files("(scenarios|findings)/.+\\.scenario");
    assertThat(shipped).isNotEmpty();
    for (String text : shipped.values()) {
      for (JsonNode state : export(text, OptionalInt.empty()).path("states")) {
        assertThat(leaves(((ObjectNode) state).without("#meta")))
            .isNotEmpty()
            .allMatch(leaf -> leaf.isTextual() || leaf.isBoolean());
      }
    }
  }

  @Test
  void aLassoNamesTheStateAfterItsLast() throws IOException {
    assertThat(export(RESTARTS, OptionalInt.of(2)).path("loop").asInt()).isEqualTo(2);
    assertThat(export(RESTARTS, OptionalInt.of(4)).path("loop").asInt()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 5})
  void aLoopThatDoesNotCloseIsRefused(int call) {
    assertThatThrownBy(() -> export(RESTARTS, OptionalInt.of(call))).isInstanceOf(BadInput.class);
  }

  @Test
  void aFailingScenarioHasNoTrace() {
    assertThatThrownBy(() -> export("a open leader\na drop t", OptionalInt.empty()))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("file:2: expected ok");
  }

  private static JsonNode export(String text, OptionalInt loop) throws IOException {
    return Json.OWN.readTree(ItfExport.of(Scenario.parse("file", text), JUDGE, loop));
  }

  private static Stream<JsonNode> leaves(JsonNode json) {
    return json.isContainerNode()
        ? json.valueStream().flatMap(ItfExportTest::leaves)
        : Stream.of(json);
  }
}
