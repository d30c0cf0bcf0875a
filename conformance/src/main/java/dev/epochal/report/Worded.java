package dev.epochal.report;

/** A cell whose words for a reader are not the value that programs have come to rely on. */
public record Worded(String words, String value) {
  @Override
  public String toString() {
    return words;
  }
}
