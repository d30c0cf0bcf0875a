package dev.epochal.model;

import dev.epochal.tla.Term;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Finds out whether rules can tell how many rows there are. The unbounded scopes do not keep that
 * number, so they cannot check such rules. Rules cannot count as long as they only test or filter
 * one row at a time, and join, subtract or compare whole sets.
 */
final class RowCountCheck {
  private static final Set<String> TESTS = Set.of("$BoundedExists", "$BoundedForall", "$SubsetOf");
  private static final Set<String> OF_A_WHOLE_SET =
      Set.of("Cardinality", "SUBSET", "$CartesianProd", "$SetOfFcns", "$SetOfRcds", "Permutations");

  private int boundRows;
  private boolean counted;

  boolean areCounted() {
    return counted;
  }

  /**
   * Notes a use of a built-in operator. Building the set {row} counts too, since comparing it with
   * all the rows tells one row from several.
   */
  void noteUse(Term term, List<AbstractValue> operands) {
    counted |=
        OF_A_WHOLE_SET.contains(term.operator())
            && operands.stream().anyMatch(RowCountCheck::isRows);
    counted |=
        boundRows > 0
            && term.is("$SetEnumerate")
            && operands.stream().anyMatch(each -> each.sorts().contains(AbstractValue.Kind.TS));
  }

  /** Evaluates the body of a binder, and notes how many of its variables range over rows. */
  AbstractValue binding(Term term, List<AbstractValue> ranges, Supplier<AbstractValue> body) {
    int rows = (int) ranges.stream().filter(RowCountCheck::isRows).count();
    boundRows += rows;
    counted |= boundRows > 1 || (rows > 0 && !TESTS.contains(term.operator()));
    AbstractValue value = body.get();
    boundRows -= rows;
    return value;
  }

  private static boolean isRows(AbstractValue set) {
    return set.member().sorts().contains(AbstractValue.Kind.TS);
  }
}
