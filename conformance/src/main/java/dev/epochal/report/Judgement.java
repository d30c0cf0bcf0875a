package dev.epochal.report;

/** A table cell that says whether its row passed. JUnit XML has a test case for each such row. */
public record Judgement(String words, Standing standing) {
  /** Whether a check passed. */
  public enum Standing {
    GOOD,
    /** It was not checked, or its result is neither a pass nor a new failure. */
    OPEN,
    BAD
  }

  public static final Judgement HOLDS = new Judgement("holds within the bounds", Standing.GOOD);
  public static final Judgement BROKEN = new Judgement("BROKEN", Standing.BAD);

  public static Judgement open(String words) {
    return new Judgement(words, Standing.OPEN);
  }

  @Override
  public String toString() {
    return words;
  }
}
