package dev.epochal.driver;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Rules;
import java.io.IOException;

/** A correct driver that cannot drop, and shows little more than which tables there are. */
final class NarrowDriver {
  private NarrowDriver() {}

  public static void main(String[] arguments) throws IOException {
    JavaDriver engine = new JavaDriver(Rules.CURRENT);
    for (String line = JsonLines.read(System.in); line != null; line = JsonLines.read(System.in)) {
      ObjectNode reply = (ObjectNode) engine.answer(line);
      if (reply.has("calls")) {
        reply.withArray("calls").removeIf(call -> call.asText().equals("drop"));
        reply.putArray("fields").add("tables.stable").add("shared.epoch").add("shared.tables");
      } else if (reply.path("node") instanceof ObjectNode node) {
        node.retain("tables").put("cacheBytes", "unknown fields are welcome");
      }
      reply.remove("guard");
      System.out.println(JsonLines.print(line.contains("drop") ? JsonLines.object() : reply));
    }
  }
}
