package dev.epochal.tla;

import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One outcome, true or false, of a condition in a proposal. */
public record Branch(String module, Extent extent, boolean outcome) {
  /** Reads what {@link #toString} wrote. Branches are passed between JVMs in that form. */
  public static Branch parse(String text) {
    String[] words = StringUtils.split(text);
    int[] at = Stream.of(words).skip(1).limit(4).mapToInt(Integer::parseInt).toArray();
    return new Branch(
        words[0], new Extent(at[0], at[1], at[2], at[3]), Boolean.parseBoolean(words[5]));
  }

  @Override
  public String toString() {
    return StringUtils.joinWith(
        " ", module, extent.line(), extent.column(), extent.endLine(), extent.endColumn(), outcome);
  }
}
