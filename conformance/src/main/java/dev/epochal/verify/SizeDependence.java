package dev.epochal.verify;

import dev.epochal.history.RecordSort;
import dev.epochal.tla.Term;
import java.util.ArrayDeque;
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
 * Recognises the terms whose value may turn on how many tables, entries, rows or calls there are.
 */
final class SizeDependence {
  private static final Set<String> COMPARISONS = Set.of("=", "/=", "<", ">", "\\leq", "\\geq");
  private static final Set<String> MEMBERSHIP = Set.of("\\in", "\\notin", "\\subseteq");
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "^", "\\div", "%");
  private static final Set<String> COUNTS = Set.of("Len", "Cardinality", "..");

  /** Two variables over one set compare a pair. More can only be there to find that many. */
  private static final int MANY_VARIABLES = 3;

  private SizeDependence() {}

  /**
   * Whether it sets a size that a search may never have come to: a number, or a tail of a tail. It
   * matters wherever it stands, since Min, SubSeq or a range can apply it with no condition.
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

  /** The comparison that applies a limit, or else the limit itself. */
  static TermInContext comparisonOf(TermInContext limit) {
    return limit
        .ancestors()
        .skip(1)
        .dropWhile(context -> Set.of("+", "-", "Tail").contains(context.term.operator()))
        .findFirst()
        .filter(context -> !limit.isABody() && COMPARISONS.contains(context.term.operator()))
        .orElse(limit);
  }

  /** Whether it counts with no number, and so may be what keeps out a branch that it bears on. */
  static boolean counts(TermInContext context) {
    Term term = context.term;
    if (COMPARISONS.contains(term.operator()) || MEMBERSHIP.contains(term.operator())) {
      List<TermInContext> sides = context.operands();
      return (sides.stream().anyMatch(SizeDependence::isACount)
              && sides.stream().noneMatch(side -> side.term.literal().equals("0")))
          || tellsTwoMembersApart(sides)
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

  /** Whether it reads an added field. Flags can count as well as a number can. */
  static boolean readsAnAddedField(Term term) {
    return (term.is("$RcdSelect") || term.is("$FcnApply"))
        && (term.operand(0).operands().stream()
                .anyMatch(step -> step.literal().equals(RecordSort.EXT))
            || readsAnAddedField(term.operand(0)));
  }

  /** Whether it binds one more of many variables that range over the same set. */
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

  /** The text of each variable's set, whatever is taken out of that set. */
  private static Stream<String> ranges(TermInContext context) {
    return context.term.binders().stream()
        .flatMap(
            binder -> {
              Term range = binder.range();
              while (range != null && range.is("\\")) {
                range = range.operand(0);
              }
              String text =
                  range == null
                      ? ""
                      : StringUtils.deleteWhitespace(context.module.at(range.extent()));
              return Collections.nCopies(binder.tuple() ? 1 : binder.names().size(), text).stream();
            });
  }

  private static boolean tellsTwoMembersApart(List<TermInContext> sides) {
    return sides.stream()
            .allMatch(
                side -> isBound(side) || side.owner.parameters().contains(side.term.operator()))
        && sides.stream().anyMatch(SizeDependence::isBound)
        && sides.stream()
            .allMatch(
                side -> side.parent != null && COMPARISONS.contains(side.parent.term.operator()));
  }

  private static boolean isBound(TermInContext context) {
    return context
        .ancestors()
        .flatMap(around -> around.term.binders().stream())
        .anyMatch(binder -> binder.names().contains(context.term.operator()));
  }

  /** Only counts take part in arithmetic, since the sorts of a user's module have been checked. */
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

  /** As in Min(@ + 1, 2). It is then the tests of that counter which matter. */
  private static boolean capsAnAddedCounter(Term term) {
    return term.is("Min")
        && term.operands().stream()
            .filter(operand -> operand.is("+"))
            .flatMap(sum -> sum.operands().stream())
            .anyMatch(old -> old.is(Term.AT) || readsAnAddedField(old));
  }

  /** A number's value, by whatever name. Any sum or product of numbers is taken to be large. */
  private static OptionalLong constant(TermInContext context) {
    if (context.term.is(Term.NUMBER)) {
      return OptionalLong.of(NumberUtils.toLong(context.term.literal(), Long.MAX_VALUE));
    } else if (ARITHMETIC.contains(context.term.operator())) {
      return context.operands().stream().allMatch(operand -> constant(operand).isPresent())
          ? OptionalLong.of(Long.MAX_VALUE)
          : OptionalLong.empty();
    }
    return context
        .body()
        .filter(
            body ->
                context.term.operands().isEmpty()
                    && body.term.all().stream().noneMatch(use -> use.is(context.term.operator())))
        .map(SizeDependence::constant)
        .orElse(OptionalLong.empty());
  }
}
