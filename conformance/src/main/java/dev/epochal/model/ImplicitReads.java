package dev.epochal.model;

import dev.epochal.tla.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects the fields that rules read without naming them. For example, comparing two queue entries
 * reads all their fields.
 */
final class ImplicitReads {
  private static final Set<String> COMPARISONS =
      Set.of("=", "/=", "\\in", "\\notin", "\\subseteq", "\\", "\\intersect");

  /** The operators that pass records on without looking at their fields. */
  private static final Set<String> MOVES =
      Set.of(
          "$RcdSelect",
          "$RcdConstructor",
          "$Pair",
          "$Tuple",
          "$Case",
          "$SetEnumerate",
          "\\union",
          "UNION",
          "DOMAIN",
          "Len",
          "Head",
          "Tail",
          "Append",
          "\\o",
          "SubSeq",
          "SelectSeq");

  private final Set<String> fields = new HashSet<>();

  Set<String> fields() {
    return fields;
  }

  /** Notes a use of a built-in operator. */
  void noteUse(Term term, List<AbstractValue> operands) {
    if (COMPARISONS.contains(term.operator())) {
      Set<String> onBothSides = operands.get(0).fieldsWithin();
      onBothSides.retainAll(operands.get(1).fieldsWithin());
      fields.addAll(onBothSides);
    } else if (term.is("$FcnApply")) {
      note(operands.get(1));
      if (!term.operand(1).isString() && !operands.get(1).strings().isEmpty()) {
        fields.addAll(operands.get(0).fields().keySet());
      }
    } else if (!MOVES.contains(term.operator())) {
      operands.forEach(this::note);
    }
  }

  /** Notes that every field of a value may be read. */
  void note(AbstractValue value) {
    fields.addAll(value.fieldsWithin());
  }
}
