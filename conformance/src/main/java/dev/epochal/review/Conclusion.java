package dev.epochal.review;

import dev.epochal.search.ComparedFinding;
import java.util.List;

/**
 * What a review comes to.
 *
 * @param gist the verdict's reason, in one clause
 * @param worse the findings that break or widen, the careful client's first and then by harm
 */
public record Conclusion(
    Verdict verdict, String gist, List<ComparedFinding> worse, boolean twinConforms) {
  /** The first word of a review. */
  public enum Verdict {
    WORSE,
    NO_VERDICT,
    BETTER,
    CHANGED,
    NO_CHANGE;

    public String words() {
      return name().replace('_', ' ');
    }
  }
}
