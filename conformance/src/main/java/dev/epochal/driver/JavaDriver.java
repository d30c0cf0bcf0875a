package dev.epochal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Op;
import dev.epochal.engine.Rules;
import dev.epochal.engines.JavaEngine;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.support.BadInput;
import dev.epochal.support.JsonLines;
import dev.epochal.support.LineReader;
import dev.epochal.support.MalformedLine;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;

/** Serves the driver protocol with the Java engine. Like an outside engine, it picks its ids. */
public final class JavaDriver {
  private final Rules rules;
  private final Map<String, Boolean> open = new HashMap<>();
  private JavaEngine engine;
  private long lastId;

  public JavaDriver(Rules rules) {
    this.rules = rules;
    this.engine = new JavaEngine(rules);
  }

  /** Answers each request until the input ends. */
  public void serve(InputStream in, PrintWriter out) {
    try {
      LineReader requests = new LineReader(new InputStreamReader(in, UTF_8));
      for (String line = requests.next(); line != null; line = requests.next()) {
        out.print(JsonLines.print(answer(line)) + "\n");
        out.flush();
      }
    } catch (IOException | MalformedLine e) {
      throw new BadInput("standard input: " + e.getMessage());
    }
  }

  JsonNode answer(String line) {
    try {
      JsonNode request = JsonLines.parse(line);
      return switch (JsonValues.text(request.path("op"), "op")) {
        case DriverMessages.HELLO -> DriverMessages.fullHello();
        case DriverMessages.RESET -> reset();
        default -> call(DriverMessages.move(request));
      };
    } catch (MalformedLine e) {
      return DriverMessages.message("error", String.valueOf(e.getMessage()));
    }
  }

  private JsonNode reset() {
    engine = new JavaEngine(rules);
    open.clear();
    lastId = 0;
    return DriverMessages.message("outcome", "ok");
  }

  private JsonNode call(Move move) {
    boolean isOpen = open.getOrDefault(move.node(), false);
    if (move.call().op() != Op.CLOSE && isOpen == move.opens()) {
      throw new MalformedLine(isOpen ? "the node is already open" : "the node is closed");
    }
    Observation observed = engine.apply(move, ++lastId);
    open.put(move.node(), observed.node() != null);
    return DriverMessages.reply(observed);
  }
}
