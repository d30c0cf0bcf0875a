package dev.epochal.model;

import dev.epochal.history.RecordSort;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Rewrites a proposal so that each added field that no rule reads stays constant. Such a field, a
 * counter for example, cannot affect any result, but it would multiply the states of a search or
 * make them infinite.
 *
 * <p>Any use of a field counts as a read, except in the new value of a field that is itself unread.
 * A rule can also read fields without naming them, as when it compares two queue entries.
 */
final class UnreadFields {
  /** A place that gives a field a value, and a one-character constant to replace that value. */
  private record Assignment(String module, String field, Term value, String constant) {}

  /** Stands for all the added fields, which a rule reads when it uses {@code ext} as a whole. */
  private static final String ANY = "*";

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

  private final List<Assignment> assignments = new ArrayList<>();
  private final List<Term> bodies = new ArrayList<>();

  UnreadFields(ParsedSpec parsed, List<Source> proposals, Set<String> implicitReads) {
    for (Source proposal : proposals) {
      for (Definition definition : parsed.definitions(proposal.name())) {
        bodies.add(definition.body());
        if (definition.name().endsWith("Ext") && !definition.local()) {
          addRecord(proposal.name(), definition.body());
        }
        definition.body().all().stream()
            .filter(term -> term.is("$Except"))
            .flatMap(term -> term.operands().stream().skip(1))
            .forEach(pair -> addUpdate(proposal.name(), pair));
      }
    }
    for (int before = -1; before != assignments.size(); ) {
      before = assignments.size();
      Set<String> read = new HashSet<>(implicitReads);
      bodies.forEach(body -> addReads(body, read));
      assignments.removeIf(each -> read.contains(each.field) || read.contains(ANY));
    }
  }

  /** Adds the fields that a built-in operator reads from these operands without naming them. */
  static void addImplicitReads(Term term, List<AbstractValue> operands, Set<String> read) {
    if (COMPARISONS.contains(term.operator())) {
      Set<String> onBothSides = operands.get(0).fieldsWithin();
      onBothSides.retainAll(operands.get(1).fieldsWithin());
      read.addAll(onBothSides);
    } else if (term.is("$FcnApply")) {
      read.addAll(operands.get(1).fieldsWithin());
      if (!term.operand(1).isString() && !operands.get(1).strings().isEmpty()) {
        read.addAll(operands.get(0).fields().keySet());
      }
    } else if (!MOVES.contains(term.operator())) {
      operands.forEach(operand -> read.addAll(operand.fieldsWithin()));
    }
  }

  /** Replaces the values of the unread fields. All other text keeps its line and column. */
  String withConstantValues(Source module) {
    StringBuilder text = new StringBuilder(module.text());
    for (Assignment each : assignments) {
      int start = module.start(each.value.extent());
      if (each.module.equals(module.name()) && text.charAt(start) != ' ') {
        String blank = module.at(each.value.extent()).replaceAll("[^\\n]", " ");
        text.replace(start, module.end(each.value.extent()), each.constant + blank.substring(1));
      }
    }
    return text.toString();
  }

  private void addUpdate(String module, Term pair) {
    List<String> path = pair.operand(0).operands().stream().map(Term::literal).toList();
    int ext = path.indexOf(RecordSort.EXT);
    if (ext >= 0 && ext == path.size() - 1) {
      addRecord(module, pair.operand(1));
    } else if (ext >= 0 && pair.operand(0).operand(ext + 1).isString()) {
      assignments.add(new Assignment(module, path.get(ext + 1), pair.operand(1), Term.AT));
    }
  }

  /**
   * Notes the fields of a new {@code ext} record. One whose value is a record, a function or a
   * tuple is left alone, since an update may still refer to a part of it.
   */
  private void addRecord(String module, Term value) {
    for (Term pair : value.is("$RcdConstructor") ? value.operands() : List.<Term>of()) {
      if (pair.operand(1).all().stream()
          .noneMatch(term -> term.operator().endsWith("Constructor") || term.is("$Tuple"))) {
        assignments.add(new Assignment(module, pair.operand(0).literal(), pair.operand(1), "0"));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Equal terms can stand in two modules.
  private void addReads(Term term, Set<String> read) {
    if (assignments.stream().anyMatch(each -> each.value == term)) {
      return;
    }
    if (term.is("$Seq")) {
      term.operands().stream()
          .filter(step -> !step.isString())
          .forEach(step -> addReads(step, read));
    } else if (selectsAField(term) && !selectsExt(term)) {
      read.add(term.operand(1).literal());
      addReads(selectsExt(term.operand(0)) ? term.operand(0).operand(0) : term.operand(0), read);
    } else if (term.literal().equals(RecordSort.EXT) || (term.is("$Pair") && readsOldExt(term))) {
      read.add(ANY);
    } else {
      term.parts().forEach(part -> addReads(part, read));
    }
  }

  /** Whether an update replaces all of {@code ext} with something that depends on its old value. */
  private static boolean readsOldExt(Term pair) {
    List<Term> path = pair.operand(0).is("$Seq") ? pair.operand(0).operands() : List.of();
    return !path.isEmpty()
        && path.get(path.size() - 1).literal().equals(RecordSort.EXT)
        && pair.operand(1).all().stream().anyMatch(term -> term.is(Term.AT));
  }

  private static boolean selectsExt(Term term) {
    return selectsAField(term) && term.operand(1).literal().equals(RecordSort.EXT);
  }

  private static boolean selectsAField(Term term) {
    return (term.is("$RcdSelect") || term.is("$FcnApply")) && term.operand(1).isString();
  }
}
