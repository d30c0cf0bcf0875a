package dev.epochal.tla;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression. What is built into TLA+ has SANY's name for it, such as {@code $Except}.
 *
 * @param operator without the name of any instance through which it is reached
 * @param home the module that defines the operator at its top level, or nothing
 * @param literal the text of a string or a number
 * @param binders the names that a quantifier or a constructor brings in
 * @param definitions those of a LET, or the one of a LAMBDA
 */
public record Term(
    String operator,
    String home,
    String literal,
    List<Term> operands,
    List<Binder> binders,
    List<Definition> definitions,
    Extent extent) {
  public static final String STRING = "$String";
  public static final String NUMBER = "$Number";
  public static final String LET = "$Let";
  public static final String LAMBDA = "$Lambda";
  public static final String AT = "@";

  /** Names that each range over a set, or that together are a tuple in it. */
  public record Binder(List<String> names, boolean tuple, @Nullable Term range) {}

  public boolean is(String name) {
    return operator.equals(name);
  }

  public boolean isString() {
    return is(STRING);
  }

  public Term operand(int index) {
    return operands.get(index);
  }

  /** This term and all that are inside it. */
  public List<Term> all() {
    List<Term> all = new ArrayList<>();
    addTo(all);
    return all;
  }

  /** The terms that are directly inside it. */
  public List<Term> parts() {
    return Stream.of(
            definitions.stream().map(Definition::body),
            binders.stream().flatMap(binder -> Stream.ofNullable(binder.range())),
            operands.stream())
        .flatMap(terms -> terms)
        .toList();
  }

  private void addTo(List<Term> all) {
    all.add(this);
    parts().forEach(part -> part.addTo(all));
  }
}
