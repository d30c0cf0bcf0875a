package dev.epochal.tlc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the parser found in one module.
 *
 * @param definitions its own top-level definitions
 * @param uses every application of an operator, built in or not, inside those
 */
public record Outline(List<Definition> definitions, List<Term> uses) {
  /** A definition, and the line where it starts. */
  public record Definition(String name, int arity, boolean local, int line) {}

  /**
   * An expression. The operator of a string is {@code "}, and of a number {@code #}; both have a
   * literal. A name bound by LET, or by a quantifier, has what it stands for or ranges over.
   */
  public record Term(
      String operator,
      String literal,
      List<Term> operands,
      @Nullable Term binding,
      int line,
      int column) {
    public boolean isString() {
      return operator.equals("\"");
    }
  }
}
