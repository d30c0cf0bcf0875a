package dev.epochal.engine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A guard stopped a call on a {@link Node}. */
public abstract sealed class GuardException extends RuntimeException
    permits RefusedException, PanicException {
  private static final long serialVersionUID = 1;

  private final Outcome.Kind kind;
  private final String guard;
  private final LinkedHashMap<String, String> values;

  GuardException(Outcome outcome) {
    super(outcome.toString());
    kind = outcome.kind();
    guard = outcome.guard();
    values = new LinkedHashMap<>(outcome.values());
  }

  /** The errno, or {@code PANIC}. */
  public Outcome.Kind kind() {
    return kind;
  }

  /** The guard's name. */
  public String guard() {
    return guard;
  }

  /** The offending values by name. */
  public Map<String, String> values() {
    return Collections.unmodifiableMap(values);
  }
}
