package dev.epochal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Rules;
import dev.epochal.support.JsonLines;
import dev.epochal.support.LineReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** A correct driver that cannot drop, and shows little more than which tables there are. */
final class NarrowDriver {
  private NarrowDriver() {}

  public static void main(String[] arguments) throws IOException {
    JavaDriver engine = new JavaDriver(Rules.CURRENT);
    LineReader requests = new LineReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.next(); line != null; line = requests.next()) {
      ObjectNode reply = (ObjectNode) engine.answer(line);
      if (reply.has("calls")) {
        reply.withArray("calls").removeIf(call -> call.asText().equals("drop"));
        reply.putArray("fields").add("tables.stable").add("shared.epoch").add("shared.tables");
      } else if (reply.path("node") instanceof ObjectNode node) {
        node.retain("tables").put("cacheBytes", "unknown fields are welcome");
      }
      reply.remove("guard");
      System.out.println(JsonLines.print(line.contains("drop") ? reply.objectNode() : reply));
    }
  }
}
