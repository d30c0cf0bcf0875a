package dev.epochal.report;

import java.util.List;

/** How a command ended. The ordinal is its exit status. */
public enum Status {
  NOTHING_NEW,
  FOUND,
  BAD_INPUT,
  NO_VERDICT;

  public int exitCode() {
    return List.of(values()).indexOf(this);
  }
}
