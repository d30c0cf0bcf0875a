package dev.epochal.model;

import static dev.epochal.model.Inferred.COUNT;
import static dev.epochal.model.Inferred.NOTHING;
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
 * What the operators of TLA+ and its standard modules make of {@link Inferred} values.
 *
 * @param refuse hears why a use cannot be allowed
 * @param inAProposal whether the use stands in one
 */
record Primitives(Consumer<String> refuse, BooleanSupplier inAProposal) {
  private static final String WHY =
      ": the model keeps only the order among epochs, among timestamps and among sequence numbers, and only whether two ids are the same";

  Inferred apply(Term term, List<Inferred> values) {
    Inferred first = values.isEmpty() ? NOTHING : values.get(0);
    Inferred last = values.isEmpty() ? NOTHING : values.get(values.size() - 1);
    return switch (term.operator()) {
      case "+", "-", "*", "\\div", "%", "^", "-." -> arithmetic(values);
      case ".." -> arithmetic(values).inASet();
      case "Nat", "Int" -> COUNT.inASet();
      case "ToString" -> Inferred.word(Inferred.ANY_WORD).or(counts(values, NOTHING));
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
      case "$CartesianProd" -> tuple(values.stream().map(Inferred::member).toList()).inASet();
      case "$RcdConstructor" -> record(term, values, field -> field);
      case "$SetOfRcds" -> record(term, values, Inferred::member).inASet();
      case "$SetOfFcns" -> last.member().under(first.member()).inASet();
      case "$RcdSelect", "$FcnApply" -> at(first, term.operand(1), last);
      case "$Case" ->
          Inferred.anyOf(
              values.stream().map(arm -> arm.field(Inferred.position(arm.fields().size()))));
      case "Append" -> first.member().or(last).under(COUNT);
      case "\\o" ->
          first
              .member()
              .or(last.member())
              .under(COUNT)
              .or(first.words().isEmpty() ? NOTHING : Inferred.word(Inferred.ANY_WORD));
      case "Tail", "SelectSeq", "SortSeq" -> first.member().under(COUNT);
      case "SubSeq" -> counts(values.subList(1, 3), first.member().under(COUNT));
      case ":>" ->
          term.operand(0).isString()
              ? Inferred.record(Map.of(term.operand(0).literal(), last))
              : last.under(first);
      case "Assert", "IsFiniteSet" -> NOTHING;
      default -> Inferred.anyOf(values.stream());
    };
  }

  /** A function's value at a key, or a record's field. */
  Inferred at(Inferred whole, Term key, Inferred value) {
    Set<String> fields = fieldsFor(key, value);
    return fields.isEmpty()
        ? compared(value, whole.domain(), whole.member())
        : Inferred.anyOf(fields.stream().map(whole::field));
  }

  void store(Inferred value, Inferred field) {
    value
        .clash(field)
        .ifPresent(
            sorts ->
                refuse.accept(
                    "this puts "
                        + sorts.get(0).words
                        + " where "
                        + sorts.get(1).words
                        + " belongs"
                        + WHY));
  }

  /** The fields that a key may stand for, if they are known. */
  static Set<String> fieldsFor(Term key, Inferred value) {
    return key.is(Term.NUMBER) ? Set.of(Inferred.position(key.literal())) : value.knownWords();
  }

  static Inferred tuple(List<Inferred> values) {
    return Inferred.record(
        IntStream.range(0, values.size())
            .boxed()
            .collect(toMap(i -> Inferred.position(i + 1), values::get)));
  }

  private static Inferred record(Term term, List<Inferred> pairs, UnaryOperator<Inferred> value) {
    return Inferred.record(
        IntStream.range(0, pairs.size())
            .boxed()
            .collect(
                toMap(
                    i -> term.operand(i).operand(0).literal(),
                    i -> value.apply(pairs.get(i).field(Inferred.position(2))))));
  }

  /** The spec itself numbers each checkpoint after the newest. */
  private Inferred arithmetic(List<Inferred> values) {
    Inferred sequence = Inferred.of(Inferred.Kind.SEQUENCE);
    return values.get(0).equals(sequence) && !inAProposal.getAsBoolean()
        ? sequence
        : counts(values, COUNT);
  }

  private Inferred counts(List<Inferred> values, Inferred result) {
    values.stream()
        .flatMap(value -> value.ranked().stream())
        .findFirst()
        .ifPresent(sort -> refuse.accept("this does arithmetic on " + sort.words + WHY));
    return result;
  }

  private Inferred ordered(Inferred left, Inferred right) {
    if (left.sorts().contains(Inferred.Kind.ID) && right.sorts().contains(Inferred.Kind.ID)) {
      refuse.accept("this asks which of two ids is larger" + WHY);
    }
    return compared(left, right, NOTHING);
  }

  private Inferred compared(Inferred left, Inferred right, Inferred result) {
    left.clash(right)
        .ifPresent(
            sorts ->
                refuse.accept(
                    "this compares "
                        + sorts.get(0).words
                        + " with "
                        + sorts.get(1).words
                        + (sorts.contains(Inferred.Kind.COUNT)
                            ? ", and no number but None or Unpublished will do"
                            : "")
                        + WHY));
    return result;
  }
}
