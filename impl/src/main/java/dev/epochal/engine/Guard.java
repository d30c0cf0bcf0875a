package dev.epochal.engine;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Validate;

/** One named condition that stops a call, already tested against the node. */
public final class Guard {
  private final String name;
  private final Outcome outcome;

  private Guard(String name, Outcome outcome) {
    this.name = name;
    this.outcome = outcome;
  }

  /**
   * A guard that ends the call in {@code result} if it {@code fires}.
   *
   * @param values the offending values, as alternating names and values
   */
  public static Guard when(String name, Outcome.Kind result, boolean fires, Object... values) {
    Validate.isTrue(result != Outcome.Kind.OK, "A guard cannot end a call in OK");
    Validate.isTrue(values.length % 2 == 0, "Each value needs a name");
    return new Guard(name, fires ? new Outcome(result, name, describe(values)) : Outcome.OK);
  }

  /**
   * A guard that fires on the first table that {@code offends}, and names it.
   *
   * @param tables what to test, by table name
   * @param values further offending values, as alternating names and values
   */
  public static <V> Guard whenAny(
      String name,
      Outcome.Kind result,
      Map<String, V> tables,
      BiPredicate<String, V> offends,
      Object... values) {
    for (Map.Entry<String, V> table : tables.entrySet()) {
      if (offends.test(table.getKey(), table.getValue())) {
        return when(
            name,
            result,
            true,
            ArrayUtils.insert(0, values, "table", table.getKey(), "found", table.getValue()));
      }
    }
    return when(name, result, false);
  }

  String name() {
    return name;
  }

  Outcome outcome() {
    return outcome;
  }

  private static Map<String, String> describe(Object[] values) {
    Map<String, String> described = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i += 2) {
      described.put(values[i].toString(), describe(values[i + 1]));
    }
    return described;
  }

  private static String describe(Object value) {
    if (value instanceof Long number) {
      return Epochs.format(number);
    }
    if (value instanceof OptionalLong given) {
      return given.isPresent() ? Long.toUnsignedString(given.getAsLong()) : "not given";
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(Guard::describe).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Entry entry) {
      return entry.kind() + (entry.isPublished() ? " @" + describe(entry.epoch()) : " unpublished");
    }
    if (value instanceof Table table) {
      return table.stable() == null ? "no stable part" : describe(table.stable());
    }
    if (value instanceof Part part) {
      return "stable part "
          + describe(part.id())
          + " with unsaved rows "
          + describe(part.unsaved());
    }
    return value.toString();
  }
}
