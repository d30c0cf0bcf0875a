package dev.epochal.model;

import static dev.epochal.model.AbstractValue.COUNT;
import static dev.epochal.model.AbstractValue.NOTHING;
import static java.util.stream.Collectors.toMap;

import dev.epochal.tla.Term;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Evaluates the operators of TLA+ and of its standard modules on {@link AbstractValue}s.
 *
 * @param refuse receives the reason whenever an operator is used in a way that the model cannot
 *     check
 * @param inAProposal tells whether the term being evaluated is written in a proposal
 */
record AbstractBuiltins(Consumer<String> refuse, BooleanSupplier inAProposal) {
  private static final String WHY =
      ": the model keeps only the order among epochs, among timestamps and among sequence numbers, and only whether two ids are the same";

  AbstractValue apply(Term term, List<AbstractValue> values) {
    AbstractValue first = values.isEmpty() ? NOTHING : values.get(0);
    AbstractValue last = values.isEmpty() ? NOTHING : values.get(values.size() - 1);
    return switch (term.operator()) {
      case "+", "-", "*", "\\div", "%", "^", "-." -> arithmetic(values);
      case ".." -> arithmetic(values).inASet();
      case "Nat", "Int" -> COUNT.inASet();
      case "ToString" -> AbstractValue.string(AbstractValue.ANY_STRING).or(counts(values, NOTHING));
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
          AbstractValue.anyOf(
              values.stream().map(arm -> arm.field(AbstractValue.position(arm.fields().size()))));
      case "Append" -> first.member().or(last).indexedBy(COUNT);
      case "\\o" ->
          first
              .member()
              .or(last.member())
              .indexedBy(COUNT)
              .or(
                  first.strings().isEmpty()
                      ? NOTHING
                      : AbstractValue.string(AbstractValue.ANY_STRING));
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
    return key.is(Term.NUMBER)
        ? Set.of(AbstractValue.position(key.literal()))
        : value.knownStrings();
  }

  static AbstractValue tuple(List<AbstractValue> values) {
    return AbstractValue.record(
        IntStream.range(0, values.size())
            .boxed()
            .collect(toMap(i -> AbstractValue.position(i + 1), values::get)));
  }

  private static AbstractValue record(
      Term term, List<AbstractValue> pairs, UnaryOperator<AbstractValue> value) {
    return AbstractValue.record(
        IntStream.range(0, pairs.size())
            .boxed()
            .collect(
                toMap(
                    i -> term.operand(i).operand(0).literal(),
                    i -> value.apply(pairs.get(i).field(AbstractValue.position(2))))));
  }

  /** Only counts allow arithmetic, except that the spec adds one to number a new checkpoint. */
  private AbstractValue arithmetic(List<AbstractValue> values) {
    AbstractValue sequence = AbstractValue.of(AbstractValue.Kind.SEQUENCE);
    return values.get(0).equals(sequence) && !inAProposal.getAsBoolean()
        ? sequence
        : counts(values, COUNT);
  }

  private AbstractValue counts(List<AbstractValue> values, AbstractValue result) {
    values.stream()
        .flatMap(value -> value.rankedSort().stream())
        .findFirst()
        .ifPresent(sort -> refuse.accept("this does arithmetic on " + sort.phrase + WHY));
    return result;
  }

  private AbstractValue ordered(AbstractValue left, AbstractValue right) {
    if (left.sorts().contains(AbstractValue.Kind.ID)
        && right.sorts().contains(AbstractValue.Kind.ID)) {
      refuse.accept("this asks which of two ids is larger" + WHY);
    }
    return compared(left, right, NOTHING);
  }

  private AbstractValue compared(AbstractValue left, AbstractValue right, AbstractValue result) {
    left.clash(right)
        .ifPresent(
            sorts -> {
              boolean withACount = sorts.contains(AbstractValue.Kind.COUNT);
              String hint = withACount ? ", and no number but None or Unpublished will do" : "";
              refuseMix("this compares %s with %s" + hint, sorts);
            });
    return result;
  }

  private void refuseMix(String format, List<AbstractValue.Kind> sorts) {
    refuse.accept(format.formatted(sorts.get(0).phrase, sorts.get(1).phrase) + WHY);
  }
}
