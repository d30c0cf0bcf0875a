package dev.epochal.model;

import static dev.epochal.model.AbstractValue.ANY_STRING;
import static dev.epochal.model.AbstractValue.COUNT;
import static dev.epochal.model.AbstractValue.NOTHING;
import static dev.epochal.model.AbstractValue.position;

import dev.epochal.model.AbstractValue.Kind;
import dev.epochal.tla.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Evaluates the operators of TLA+ and of its standard modules on {@link AbstractValue}s.
 *
 * @param refuse receives the reason whenever an operator is used in a way that the model cannot
 *     check
 */
record AbstractBuiltins(Consumer<String> refuse) {
  private static final String WHY =
      ": the model keeps only the order among epochs, among timestamps and among sequence numbers, and only whether two ids are the same";

  AbstractValue apply(Term term, List<AbstractValue> values, boolean inAProposal) {
    AbstractValue first = values.isEmpty() ? NOTHING : values.get(0);
    AbstractValue last = values.isEmpty() ? NOTHING : values.get(values.size() - 1);
    return switch (term.operator()) {
      case "+", "-", "*", "\\div", "%", "^", "-." -> arithmetic(values, inAProposal);
      case ".." -> arithmetic(values, inAProposal).inASet();
      case "Nat", "Int" -> COUNT.inASet();
      case "ToString" -> ANY_STRING.or(counts(values, NOTHING));
      case "<", ">", "\\leq", "\\geq" -> ordered(first, last);
      case "=", "/=", "\\subseteq" -> compared(first, last, NOTHING);
      case "\\in", "\\notin" -> compared(first, last.member(), NOTHING);
      case "\\union", "\\intersect" -> compared(first, last, first.or(last));
      case "\\" -> compared(first, last, first);
      case "$SetEnumerate" ->
          values.stream().reduce(NOTHING, (a, b) -> compared(a, b, a.or(b))).inASet();
      case "SUBSET" -> first.inASet();
      case "UNION", "Head" -> first.member();
      case "DOMAIN" -> first.domain().inASet();
      case "Len", "Cardinality" -> COUNT;
      case "$Tuple", "$Pair" -> tuple(values);
      case "$CartesianProd" -> tuple(values.stream().map(AbstractValue::member).toList()).inASet();
      case "$RcdConstructor" -> record(term, values, field -> field);
      case "$SetOfRcds" -> record(term, values, AbstractValue::member).inASet();
      case "$SetOfFcns" -> last.member().indexedBy(first.member()).inASet();
      case "$RcdSelect", "$FcnApply" -> at(first, term.operand(1), last);
      case "$Case" ->
          AbstractValue.anyOf(values.stream().map(arm -> arm.field(position(arm.fields().size()))));
      case "Append" -> first.member().or(last).indexedBy(COUNT);
      case "\\o" -> {
        AbstractValue sequence = first.member().or(last.member()).indexedBy(COUNT);
        yield first.strings().isEmpty() ? sequence : sequence.or(ANY_STRING);
      }
      case "Tail", "SelectSeq", "SortSeq" -> first.member().indexedBy(COUNT);
      case "SubSeq" -> counts(values.subList(1, 3), first.member().indexedBy(COUNT));
      case ":>" ->
          term.operand(0).isString()
              ? AbstractValue.record(Map.of(term.operand(0).literal(), last))
              : last.indexedBy(first);
      case "Assert", "IsFiniteSet" -> NOTHING;
      default -> AbstractValue.anyOf(values.stream());
    };
  }

  /** Evaluates a function at a key, or selects a record's field. */
  AbstractValue at(AbstractValue whole, Term key, AbstractValue value) {
    Set<String> fields = fieldsFor(key, value);
    return fields.isEmpty()
        ? compared(value, whole.domain(), whole.member())
        : AbstractValue.anyOf(fields.stream().map(whole::field));
  }

  /** Refuses to store a value in a field that holds another sort of number. */
  void store(AbstractValue value, AbstractValue field) {
    value.clash(field).ifPresent(sorts -> refuseMix("this puts %s where %s belongs", sorts));
  }

  /** Returns the field names that a key may stand for, or none if they are not known. */
  static Set<String> fieldsFor(Term key, AbstractValue value) {
    return key.is(Term.NUMBER) ? Set.of(position(key.literal())) : value.knownStrings();
  }

  static AbstractValue tuple(List<AbstractValue> values) {
    Map<String, AbstractValue> items = new HashMap<>();
    values.forEach(value -> items.put(position(items.size() + 1), value));
    return AbstractValue.record(items);
  }

  private static AbstractValue record(
      Term term, List<AbstractValue> pairs, UnaryOperator<AbstractValue> value) {
    Map<String, AbstractValue> fields = new HashMap<>();
    for (int i = 0; i < pairs.size(); i++) {
      fields.put(
          term.operand(i).operand(0).literal(), value.apply(pairs.get(i).field(position(2))));
    }
    return AbstractValue.record(fields);
  }

  /** Only counts allow arithmetic, except that the spec adds one to number a new checkpoint. */
  private AbstractValue arithmetic(List<AbstractValue> values, boolean inAProposal) {
    AbstractValue sequence = AbstractValue.of(Kind.SEQUENCE);
    return values.get(0).equals(sequence) && !inAProposal ? sequence : counts(values, COUNT);
  }

  private AbstractValue counts(List<AbstractValue> values, AbstractValue result) {
    values.stream()
        .flatMap(value -> value.rankedSort().stream())
        .findFirst()
        .ifPresent(sort -> refuse.accept("this does arithmetic on " + sort.phrase + WHY));
    return result;
  }

  private AbstractValue ordered(AbstractValue left, AbstractValue right) {
    if (left.sorts().contains(Kind.ID) && right.sorts().contains(Kind.ID)) {
      refuse.accept("this asks which of two ids is larger" + WHY);
    }
    return compared(left, right, NOTHING);
  }

  private AbstractValue compared(AbstractValue left, AbstractValue right, AbstractValue result) {
    left.clash(right).ifPresent(this::refuseComparison);
    return result;
  }

  private void refuseComparison(List<Kind> sorts) {
    String hint =
        sorts.contains(Kind.COUNT) ? ", and no number but None or Unpublished will do" : "";
    refuseMix("this compares %s with %s" + hint, sorts);
  }

  private void refuseMix(String format, List<Kind> sorts) {
    refuse.accept(format.formatted(sorts.get(0).phrase, sorts.get(1).phrase) + WHY);
  }
}
