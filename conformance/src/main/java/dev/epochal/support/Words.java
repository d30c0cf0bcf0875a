package dev.epochal.support;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Names and numbers as messages show them. */
public final class Words {
  private Words() {}

  /** A sentence that offers the valid name nearest to a wrong one. */
  public static String suggestion(String wrong, Collection<String> valid) {
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    return valid.stream()
        .sorted()
        .min(Comparator.comparing(name -> distance.apply(lower(wrong), lower(name))))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }

  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** {@code NoEpochBoundary} and {@code NO_EPOCH_BOUNDARY} as {@code no-epoch-boundary}. */
  public static String kebab(String name) {
    return lower(name.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-").replace('_', '-'));
  }

  public static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String time(Duration time) {
    return time.toMinutes() == 0
        ? String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0)
        : DurationFormatUtils.formatDuration(time.toMillis(), "m' min 'ss' s'", true);
  }

  /** The text as one word of a shell command. */
  public static String shell(String text) {
    return text.matches("[\\w./+=:@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
