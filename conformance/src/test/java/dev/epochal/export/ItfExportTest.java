package dev.epochal.export;

import static dev.epochal.driver.Drivers.JUDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.driver.Drivers;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyValueHasItsDeclaredType(boolean forApalache) throws IOException {
    for (String text : Spec.shipped().files("findings/.+\\.scenario").values()) {
      String written =
          ItfExport.of(Scenario.parse("file", text), JUDGE, OptionalInt.empty(), forApalache);
      JsonNode itf = Json.OWN.readTree(written);
      assertThat(written.contains("<<>>")).isEqualTo(!forApalache);
      for (JsonNode state : itf.path("states")) {
        for (JsonNode name : itf.path("vars")) {
          requireType(
              itf.at("/#meta/varTypes/" + name.asText()).asText(), state.get(name.asText()));
        }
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
    return Json.OWN.readTree(ItfExport.of(Scenario.parse("file", text), JUDGE, loop, false));
  }

  private static void requireType(String type, JsonNode value) {
    String inner = type.replaceFirst("^\\w*[({] ?(.*?) ?[)}]$", "$1");
    List<String> function = outermost(type, " -> ");
    if (function.size() == 2) {
      value.get("#map").forEach(pair -> requireType(function.get(0), pair.get(0)));
      value.get("#map").forEach(pair -> requireType(function.get(1), pair.get(1)));
    } else if (type.startsWith("None(")) {
      String option = outermost(type, " | ").get(value.get("tag").asText().equals("None") ? 0 : 1);
      requireType(option.substring("None(".length(), option.length() - 1), value.get("value"));
    } else if (type.startsWith("(")) {
      requireType(inner, value);
    } else if (type.startsWith("{")) {
      assertThat(value).hasSameSizeAs(outermost(inner, ", "));
      for (String field : outermost(inner, ", ")) {
        requireType(field.split(": ", 2)[1], value.get(field.split(": ", 2)[0]));
      }
    } else if (type.startsWith("Se")) {
      ((ArrayNode) (type.startsWith("Set") ? value.get("#set") : value))
          .forEach(element -> requireType(inner, element));
    } else {
      assertThat(value.toString())
          .matches(
              Map.of(
                      "Bool", "true|false",
                      "Str", "\".*\"",
                      "Int", "\\{\"#bigint\":\"\\d+\"}",
                      "<<>>", "\\{\"#tup\":\\[]}",
                      "UNIT", "\"\\w+_OF_UNIT\"")
                  .get(type));
    }
  }

  private static List<String> outermost(String type, String separator) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < type.length(); i++) {
      depth += "({".indexOf(type.charAt(i)) >= 0 ? 1 : ")}".indexOf(type.charAt(i)) >= 0 ? -1 : 0;
      if (depth == 0 && type.startsWith(separator, i)) {
        parts.add(type.substring(start, i));
        start = i + separator.length();
      }
    }
    parts.add(type.substring(start));
    return parts;
  }

  private static Stream<JsonNode> leaves(JsonNode json) {
    return json.isContainerNode()
        ? json.valueStream().flatMap(ItfExportTest::leaves)
        : Stream.of(json);
  }
}
