package dev.epochal.tla;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression. A construct that is built into TLA+ has SANY's name as its operator, such as
 * {@code $Except}.
 *
 * @param operator the operator's name, without an instance prefix such as {@code Old!}
 * @param home the module that defines the operator at its top level, or else an empty string
 * @param literal the text of a string or a number
 * @param binders the variables that a quantifier or a constructor declares
 * @param definitions the definitions of a LET, or the single one of a LAMBDA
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

  /** Bound variables: {@code x, y \in S}, or {@code <<x, y>> \in S} if they are a tuple. */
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

  /** Returns this term and all the terms inside it, each before its own parts. */
  public List<Term> all() {
    List<Term> all = new ArrayList<>();
    addTo(all);
    return all;
  }

  /** Returns the terms that are directly inside this one. */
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
