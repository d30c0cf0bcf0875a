package dev.epochal.history;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** How bad a flaw is, mildest first. */
public enum Harm {
  NONE("no harm"),
  STOP("stop at the offending call"),
  LATENT_FAULT("latent fault"),
  STALL("stall"),
  LATE_DEATH("late death"),
  SILENT_LOSS("silent loss");

  private final String words;

  Harm(String words) {
    this.words = words;
  }

  public static Harm named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  public static Harm worst(Stream<Harm> harms) {
    return harms.max(Comparator.naturalOrder()).orElse(NONE);
  }

  public boolean isWorseThan(Harm other) {
    return compareTo(other) > 0;
  }

  public String words() {
    return words;
  }
}
