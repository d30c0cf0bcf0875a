package dev.epochal.history;

import java.util.Set;

/**
 * A field of the state.
 *
 * @param name its name in the spec, and in every format
 * @param component its name in the engine's record
 * @param hiddenFrom the formats that leave it out. The Java engine is still compared on it
 */
public record Field(String name, String component, Sort sort, Set<Outside> hiddenFrom) {
  /** A format in which Epochal exchanges state with other programs. */
  public enum Outside {
    LOG,
    ITF
  }

  static Field of(String name, Sort sort, Outside... hiddenFrom) {
    return new Field(name, name, sort, Set.of(hiddenFrom));
  }

  public boolean isIn(Outside format) {
    return !hiddenFrom.contains(format);
  }
}
