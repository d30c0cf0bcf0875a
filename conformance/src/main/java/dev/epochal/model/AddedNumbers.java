package dev.epochal.model;

import static dev.epochal.model.AbstractValue.NOTHING;

import dev.epochal.history.Schema;
import dev.epochal.model.AbstractValue.Kind;
import dev.epochal.support.BadInput;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Generates AddedNumbers.tla for a proposal that keeps ids or sequence numbers in fields that it
 * adds. The model reuses free ids and replaces sequence numbers by their ranks, so it must know
 * every place that holds one.
 */
final class AddedNumbers {
  static final String FILE = "AddedNumbers.tla";

  private static final String MODULE =
      """
      ---- MODULE AddedNumbers ----
      EXTENDS State
      LOCAL RankAmong(seq, seqs) == IF seq \\in seqs THEN Cardinality({other \\in seqs : other < seq}) ELSE seq
      AddedIds(n) == (%s) \\ {Absent, Unpublished}
      AddedSeqs(n) == (%s) \\ {Absent, Unpublished}
      AddedRanked(n, seqs) == %s
      ====
      """;

  private final RuleSet rules;
  private int variables;

  private AddedNumbers(RuleSet rules) {
    this.rules = rules;
  }

  /** Returns the module's text, or nothing if no added field of the node holds such a number. */
  static Optional<String> module(RuleSet rules, AbstractValue node) {
    AddedNumbers writer = new AddedNumbers(rules);
    AbstractValue added = writer.added(node, AbstractValue.of(Schema.NODE), "");
    if (added.equals(NOTHING)) {
      return Optional.empty();
    }
    String ids = writer.all(Kind.ID, added, "n");
    String seqs = writer.all(Kind.SEQUENCE, added, "n");
    return Optional.of(MODULE.formatted(ids, seqs, writer.ranked(added, "n")));
  }

  /**
   * Keeps only the parts of a value that lead to an id or a sequence number in an added field.
   *
   * @param usual the same part of a node under today's rules
   */
  private AbstractValue added(AbstractValue value, AbstractValue usual, String path) {
    if (!usual.sorts().isEmpty()
        || !(value.mayContain(Kind.ID) || value.mayContain(Kind.SEQUENCE))) {
      return NOTHING;
    } else if (!value.sorts().isEmpty()) {
      if (value.sorts().size() > 1 || !value.strings().isEmpty() || value.depth() > 0) {
        throw new BadInput(
            "%s: the added field %s holds an id or a sequence number at one time and another kind of value at another. Give each kind a field of its own, and use None where there is no value.%s"
                .formatted(rules.title(), path.substring(1), rules.whereRedefined()));
      }
      return value;
    }
    Map<String, AbstractValue> fields = new TreeMap<>();
    for (String name : value.fields().keySet()) {
      fields.put(name, added(value.field(name), usual.field(name), path + "." + name));
    }
    fields.values().removeIf(NOTHING::equals);
    AbstractValue keys = value.keys() == null ? null : added(value.keys(), NOTHING, path);
    AbstractValue element =
        value.element() == null ? NOTHING : added(value.element(), usual.member(), path);
    return fields.isEmpty() && element.equals(NOTHING) && (keys == null || keys.equals(NOTHING))
        ? NOTHING
        : new AbstractValue(Set.of(), Set.of(), fields, keys, element);
  }

  /** Writes a TLA+ expression that collects the numbers of one sort from {@code value}. */
  private String all(Kind sort, AbstractValue shape, String value) {
    if (!shape.mayContain(sort)) {
      return "{}";
    } else if (!shape.sorts().isEmpty()) {
      return "{" + value + "}";
    }
    String each = variable();
    if (isASet(shape)) {
      return "UNION {%s : %s \\in %s}".formatted(all(sort, shape.member(), each), each, value);
    }
    String inKey = all(sort, keysOf(shape), each);
    String inValue = byField(shape, each, part -> all(sort, part, value + "[" + each + "]"));
    return "UNION {(%s) \\cup (%s) : %s \\in DOMAIN %s}".formatted(inKey, inValue, each, value);
  }

  /** Writes a TLA+ expression for {@code value} with each sequence number replaced by its rank. */
  private String ranked(AbstractValue shape, String value) {
    if (!shape.mayContain(Kind.SEQUENCE)) {
      return value;
    } else if (!shape.sorts().isEmpty()) {
      return "RankAmong(" + value + ", seqs)";
    }
    String each = variable();
    if (isASet(shape)) {
      return "{%s : %s \\in %s}".formatted(ranked(shape.member(), each), each, value);
    }
    String inner = byField(shape, each, part -> ranked(part, value + "[" + each + "]"));
    if (!keysOf(shape).mayContain(Kind.SEQUENCE)) {
      return "[%s \\in DOMAIN %s |-> %s]".formatted(each, value, inner);
    }
    String old = variable();
    String key = variable();
    return "[%1$s \\in {%2$s : %3$s \\in DOMAIN %4$s} |-> LET %5$s == CHOOSE %3$s \\in DOMAIN %4$s : %2$s = %1$s IN %6$s]"
        .formatted(key, ranked(keysOf(shape), old), old, value, each, inner);
  }

  /** Writes an IF chain on {@code key}, with one branch for each field or tuple position. */
  private static String byField(
      AbstractValue shape, String key, Function<AbstractValue, String> treat) {
    StringBuilder choice = new StringBuilder();
    for (Map.Entry<String, AbstractValue> field : shape.fields().entrySet()) {
      String name = field.getKey();
      String literal =
          name.startsWith(AbstractValue.position("")) ? name.substring(1) : quoted(name);
      choice.append(
          "IF %s = %s THEN (%s) ELSE ".formatted(key, literal, treat.apply(field.getValue())));
    }
    return choice + treat.apply(Objects.requireNonNullElse(shape.element(), NOTHING));
  }

  private static String quoted(String string) {
    return '"' + string.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static boolean isASet(AbstractValue shape) {
    return shape.keys() == null && shape.fields().isEmpty();
  }

  private static AbstractValue keysOf(AbstractValue shape) {
    return Objects.requireNonNullElse(shape.keys(), NOTHING);
  }

  private String variable() {
    return "x" + ++variables;
  }
}
