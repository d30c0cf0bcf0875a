package dev.epochal.search;

import dev.epochal.history.Harm;
import java.util.Comparator;

/**
 * A finding of one design, after its history has been run under the other design too.
 *
 * @param harmThere the worst harm that the same history does under the other design
 * @param outOfReach whether the other design stops the client before the end of the history
 */
public record ComparedFinding(
    Counterexample counterexample,
    Standing standing,
    Harm harm,
    Harm harmThere,
    boolean outOfReach) {
  /** Whether a finding counts against the design that has it. */
  public enum Standing {
    /** The other design does better on this history. */
    WORSE,
    /** The other design has the harm too, but this design's procedure claims to remove it. */
    LEFT,
    NO_WORSE
  }

  public static final Comparator<ComparedFinding> WORST_FIRST =
      Comparator.comparing((ComparedFinding each) -> !each.finding().byCarefulClient())
          .thenComparing(ComparedFinding::harm, Comparator.reverseOrder())
          .thenComparing(each -> each.counterexample.mode())
          .thenComparing(ComparedFinding::counterexample, Counterexample.SHORTEST_FIRST)
          .thenComparing(ComparedFinding::finding);

  public Finding finding() {
    return counterexample.finding();
  }

  /** Whether a review fails on it. */
  public boolean isBad() {
    return standing != Standing.NO_WORSE;
  }

  /** Whether the other design does less harm on this history. If not, the harm has only moved. */
  public boolean harmsLessThere() {
    return harm.isWorseThan(harmThere);
  }
}
