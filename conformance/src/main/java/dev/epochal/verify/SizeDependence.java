package dev.epochal.verify;

import dev.epochal.history.RecordSort;
import dev.epochal.tla.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Recognises the terms whose value may depend on how many tables, entries, rows or calls there are.
 * A small scope may never get large enough for such a term to matter.
 */
final class SizeDependence {
  private static final Set<String> COMPARISONS = Set.of("=", "/=", "<", ">", "\\leq", "\\geq");
  private static final Set<String> MEMBERSHIP = Set.of("\\in", "\\notin", "\\subseteq");
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "^", "\\div", "%");
  private static final Set<String> COUNTS = Set.of("Len", "Cardinality", "..");

  /**
   * Two variables over one set are the usual way to compare pairs. Three or more suggest a test
   * that the set has that many members.
   */
  private static final int MANY_VARIABLES = 3;

  private SizeDependence() {}

  /**
   * Whether the term is a size limit that a search may never have reached: a number, or {@code
   * Tail(Tail(...))}. A limit is suspect even outside a condition, since Min, SubSeq or a range can
   * apply it with no branch.
   */
  static boolean isALimit(TermInContext context) {
    if (context.term.is("Tail")) {
      return context.term.operand(0).is("Tail");
    }
    OptionalLong number = constant(context);
    TermInContext parent = context.parent;
    if (number.isEmpty() || context.users().stream().anyMatch(user -> constant(user).isPresent())) {
      return false;
    } else if (parent == null || context.isABody()) {
      return number.getAsLong() > 1;
    }
    boolean skipsTheFirst =
        number.getAsLong() == 2
            && parent.term.is("..")
            && parent.term.operand(0).equals(context.term);
    boolean isAnIndex = parent.term.is("$FcnApply") || parent.term.is("$Seq");
    return number.getAsLong() > (COMPARISONS.contains(parent.term.operator()) ? 0 : 1)
        && !skipsTheFirst
        && !isAnIndex
        && !capsAnAddedCounter(parent.term);
  }

  /** Returns the comparison that tests a limit, or the limit itself if there is none. */
  static TermInContext comparisonOf(TermInContext limit) {
    return limit
        .ancestors()
        .skip(1)
        .dropWhile(context -> Set.of("+", "-", "Tail").contains(context.term.operator()))
        .findFirst()
        .filter(context -> !limit.isABody() && COMPARISONS.contains(context.term.operator()))
        .orElse(limit);
  }

  /**
   * Whether the term can tell sizes apart without stating a limit, as by comparing two lengths or
   * by removing one member from a set. It may then be the reason why a branch was never taken.
   */
  static boolean counts(TermInContext context) {
    Term term = context.term;
    if (COMPARISONS.contains(term.operator()) || MEMBERSHIP.contains(term.operator())) {
      List<TermInContext> sides = context.operands();
      return (sides.stream().anyMatch(SizeDependence::isACount)
              && sides.stream().noneMatch(side -> side.term.literal().equals("0")))
          || (COMPARISONS.contains(term.operator()) && tellsTwoMembersApart(sides))
          || (sides.stream().anyMatch(side -> readsAnAddedField(side.term))
              && sides.stream().anyMatch(side -> isAStringOrBoolean(side.term)));
    }
    return (term.is("Tail") && !isInARecursiveCall(context))
        || (term.is("\\")
            && term.operand(1).is("$SetEnumerate")
            && !isAStringOrBoolean(term.operand(1)))
        || term.is("SUBSET")
        || term.is("$SetOfFcns");
  }

  /** Whether the term reads an added field. Even a flag there can be used to count calls. */
  static boolean readsAnAddedField(Term term) {
    return (term.is("$RcdSelect") || term.is("$FcnApply"))
        && (term.operand(0).operands().stream()
                .anyMatch(step -> step.literal().equals(RecordSort.EXT))
            || readsAnAddedField(term.operand(0)));
  }

  /** Whether the term, with those around it, binds three or more variables to the same set. */
  static boolean bindsMany(TermInContext context) {
    return ranges(context)
        .anyMatch(
            range ->
                context.ancestors().flatMap(SizeDependence::ranges).filter(range::equals).count()
                    >= MANY_VARIABLES);
  }

  private static boolean isInARecursiveCall(TermInContext context) {
    return context
        .ancestors()
        .flatMap(call -> call.body().stream())
        .anyMatch(body -> context.ancestors().anyMatch(body::equals));
  }

  /** Returns the text of each bound variable's set. For {@code S \ {x}} that is S. */
  private static Stream<String> ranges(TermInContext context) {
    List<String> ranges = new ArrayList<>();
    for (Term.Binder binder : context.term.binders()) {
      Term range = binder.range();
      while (range != null && range.is("\\")) {
        range = range.operand(0);
      }
      String text = range == null ? "" : context.module.at(range.extent());
      ranges.addAll(Collections.nCopies(binder.tuple() ? 1 : binder.names().size(), text));
    }
    return ranges.stream().map(StringUtils::deleteWhitespace);
  }

  /** Whether one side is a bound variable, and the other is one too or is a parameter. */
  private static boolean tellsTwoMembersApart(List<TermInContext> sides) {
    return sides.stream().anyMatch(SizeDependence::isBound)
        && sides.stream()
            .allMatch(
                side -> isBound(side) || side.owner.parameters().contains(side.term.operator()));
  }

  private static boolean isBound(TermInContext context) {
    return context
        .ancestors()
        .flatMap(around -> around.term.binders().stream())
        .anyMatch(binder -> binder.names().contains(context.term.operator()));
  }

  /**
   * Whether the term may be a count. Any arithmetic is on counts, since the sort check has refused
   * arithmetic on anything else.
   */
  private static boolean isACount(TermInContext context) {
    Set<TermInContext> seen = new HashSet<>();
    for (Deque<TermInContext> left = new ArrayDeque<>(List.of(context)); !left.isEmpty(); ) {
      TermInContext next = left.pop();
      String operator = next.term.operator();
      if (COUNTS.contains(operator)
          || ARITHMETIC.contains(operator)
          || constant(next).orElse(0) > 0) {
        return true;
      } else if (seen.add(next)) {
        next.body().ifPresent(left::add);
        if (Set.of("$IfThenElse", "$SetEnumerate", "Min", "Max", Term.LET).contains(operator)) {
          left.addAll(next.operands());
        }
      }
    }
    return false;
  }

  private static boolean isAStringOrBoolean(Term term) {
    return term.isString()
        || term.is("TRUE")
        || term.is("FALSE")
        || (term.is("$SetEnumerate") && term.operands().stream().allMatch(Term::isString));
  }

  /**
   * Whether the term is like {@code Min(@ + 1, 2)}. That number is no limit in itself; the
   * conditions that read the counter are checked instead.
   */
  private static boolean capsAnAddedCounter(Term term) {
    return term.is("Min")
        && term.operands().stream()
            .filter(operand -> operand.is("+"))
            .flatMap(sum -> sum.operands().stream())
            .anyMatch(old -> old.is(Term.AT) || readsAnAddedField(old));
  }

  /**
   * Returns the value of a number, or of a name that is defined as one. Arithmetic on numbers is
   * not evaluated, and is assumed to give a large one.
   */
  static OptionalLong constant(TermInContext context) {
    if (context.term.is(Term.NUMBER)) {
      return OptionalLong.of(NumberUtils.toLong(context.term.literal(), Long.MAX_VALUE));
    } else if (ARITHMETIC.contains(context.term.operator())) {
      return context.operands().stream().allMatch(operand -> constant(operand).isPresent())
          ? OptionalLong.of(Long.MAX_VALUE)
          : OptionalLong.empty();
    }
    String name = context.term.operator();
    return context
        .body()
        .filter(body -> context.term.operands().isEmpty())
        .filter(body -> body.term.all().stream().noneMatch(use -> use.is(name)))
        .map(SizeDependence::constant)
        .orElse(OptionalLong.empty());
  }
}
