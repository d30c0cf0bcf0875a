package dev.epochal.report;

/**
 * A cell that passes judgement on its row. Its words are for people, and its value for programs.
 */
public record Judgement(String words, String value, Standing standing) {
  /** What a row means for the run. */
  public enum Standing {
    GOOD,
    /** Not checked, or neither good nor new. */
    OPEN,
    BAD
  }

  public static final Judgement HOLDS = new Judgement("holds within the bounds", Standing.GOOD);
  public static final Judgement BROKEN = new Judgement("BROKEN", Standing.BAD);

  public Judgement(String words, Standing standing) {
    this(words, words, standing);
  }

  public static Judgement open(String words) {
    return new Judgement(words, Standing.OPEN);
  }

  @Override
  public String toString() {
    return words;
  }
}
