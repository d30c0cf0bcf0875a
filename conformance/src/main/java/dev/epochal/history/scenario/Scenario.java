package dev.epochal.history.scenario;

import dev.epochal.engine.Outcome;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.support.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scenario file: calls with the outcomes that they must have, and expectations between them. */
public record Scenario(String source, List<Line> lines, Mode mode) {
  /** A line that does or expects something. */
  public sealed interface Line {
    int number();
  }

  /**
   * A call, with the outcome that it must have.
   *
   * @param outcomes the outcomes that are acceptable
   * @param guard the guard that must stop the call; empty if any guard will do
   */
  public record Act(int number, Move move, Set<Outcome.Kind> outcomes, String guard)
      implements Line {
    public boolean accepts(Observation observed) {
      return outcomes.contains(observed.outcome())
          && (guard.isEmpty() || guard.equals(observed.guard()));
    }

    public String expected() {
      Outcome.Kind first = outcomes.iterator().next();
      return ((outcomes.size() > 1 ? "error" : Observation.spell(first)) + " " + guard).strip();
    }
  }

  /**
   * An expectation about a node's state or, if the node is null, about the newest checkpoint.
   *
   * @param table the table that it is about; empty if it is about none
   * @param value what {@link Aspect#read} must give
   */
  public record Expect(int number, @Nullable String node, Aspect aspect, String table, String value)
      implements Line {}

  /** The call before this line must have broken the promise. */
  public record Breaks(int number, String promise) implements Line {}

  public static Scenario read(Path file) {
    return parse(file.toString(), TextFile.read(file));
  }

  public static Scenario parse(String source, String text) {
    return ScenarioParser.parse(source, text);
  }

  public History history() {
    return new History(acts().map(Act::move).toList(), mode);
  }

  public Stream<Act> acts() {
    return lines.stream().filter(Act.class::isInstance).map(Act.class::cast);
  }
}
