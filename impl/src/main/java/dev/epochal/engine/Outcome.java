package dev.epochal.engine;

import java.util.Map;

/**
 * How a call ended.
 *
 * @param guard the name of the guard that stopped the call; empty if none did
 * @param values the offending values by name, for people to read
 */
public record Outcome(Kind kind, String guard, Map<String, String> values) {
  /** Success. */
  public static final Outcome OK = new Outcome(Kind.OK, "", Map.of());

  /** Success, one of three refusals, a panic, or a wait for a lock. */
  public enum Kind {
    OK,
    EINVAL,
    ENOENT,
    EBUSY,
    /** The node is closed. */
    PANIC,
    /** A half-done call holds a lock that this one needs. Nothing changed. */
    BLOCKED
  }

  /** Copies the values. */
  public Outcome {
    values = Maps.frozen(values);
  }

  /** Whether the call succeeded. */
  public boolean isOk() {
    return kind == Kind.OK;
  }

  @Override
  public String toString() {
    return isOk() ? "OK" : kind + " " + guard + (values.isEmpty() ? "" : " " + values);
  }
}
