package dev.epochal.model;

import static java.util.stream.Collectors.joining;

import dev.epochal.history.Mode;
import dev.epochal.support.NoVerdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Some scopes, less the unbounded ones if the argument for those does not hold for the rules.
 *
 * @param caveat the sentence that says so, or nothing
 */
public record Unbounded(List<Scope> usable, Optional<String> caveat) {
  /** The features that every unbounded scope has. */
  public static final List<String> ALWAYS = List.of("any-order", "brief");

  /** Of the unbounded scopes in epoch mode, one with the most nodes and then operations. */
  public static Optional<Scope> widest(Stream<Scope> scopes) {
    return scopes
        .filter(scope -> scope.isUnbounded() && scope.mode() == Mode.EPOCH)
        .max(Comparator.comparing(Scope::nodes).thenComparing(Scope::operations));
  }

  /** What an unbounded scope's result is good for, as the end of a sentence. */
  public static String reach(Scope scope) {
    return "for all epochs%s and histories of any length, with %s"
        .formatted(scope.rows() > 0 ? ", all timestamps" : "", inWords(scope.bounds()));
  }

  public static Unbounded among(List<Scope> scopes, RuleSet... rules) {
    List<Scope> bounded = scopes.stream().filter(scope -> !scope.isUnbounded()).toList();
    Optional<String> obstacle =
        bounded.size() == scopes.size()
            ? Optional.empty()
            : Stream.of(rules).flatMap(each -> obstacle(each).stream()).findFirst();
    if (obstacle.isPresent() && bounded.isEmpty()) {
      throw new NoVerdict(
          obstacle.get()
              + ", so these unbounded scopes cannot be searched: "
              + scopes.stream().map(Scope::name).collect(joining(", ")));
    }
    return new Unbounded(
        obstacle.isPresent() ? bounded : scopes,
        obstacle.map(
            why -> "The unbounded scopes are left out, since " + why + ". All else has bounds."));
  }

  private static Optional<String> obstacle(RuleSet rules) {
    if (rules.procedure().isPresent()) {
      return Optional.of("a procedure may read any part of the log");
    }
    return rules.isCurrent() && rules.spec().folder().isEmpty()
        ? Optional.empty()
        : SortCheck.of(rules).beyondNormalForms().map(what -> rules.title() + " " + what);
  }

  private static String inWords(String list) {
    int last = list.lastIndexOf(", ");
    return list.substring(0, last) + " and " + list.substring(last + 2);
  }
}
