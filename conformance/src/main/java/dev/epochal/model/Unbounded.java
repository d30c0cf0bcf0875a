package dev.epochal.model;

import static java.util.stream.Collectors.joining;

import dev.epochal.history.Mode;
import dev.epochal.history.Schema;
import dev.epochal.support.NoVerdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The scopes that can be searched under some rules. The unbounded scopes are left out if the rules
 * do something that the argument in docs/unbounded.md does not cover.
 *
 * @param caveat the sentence that tells the user so, if they were left out
 */
public record Unbounded(List<Scope> usable, Optional<String> caveat) {
  /** The features that every unbounded scope has. */
  public static final List<String> ALWAYS = List.of("any-order", "brief");

  /** Picks the unbounded scope in epoch mode with the most nodes, then the most operations. */
  public static Optional<Scope> widest(Stream<Scope> scopes) {
    return scopes
        .filter(scope -> scope.isUnbounded() && scope.mode() == Mode.EPOCH)
        .max(Comparator.comparing(Scope::nodes).thenComparing(Scope::operations));
  }

  /** Says what an unbounded scope covers, in words that can end a sentence. */
  public static String reach(Scope scope) {
    String bounds = scope.bounds().replaceFirst("(.*), ", "$1 and ");
    return "for all epochs%s and histories of any length, with %s, for a client with the restrictions that epochal scopes lists"
        .formatted(scope.rows() > 0 ? ", all timestamps" : "", bounds);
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

  /** Says what the rules do that the normal form of Normal.tla does not allow for, if anything. */
  private static Optional<String> obstacle(RuleSet rules) {
    if (rules.procedure().isPresent()) {
      return Optional.of("a procedure may read any part of the log");
    } else if (rules.isCurrent() && rules.spec().folder().isEmpty()) {
      return Optional.empty();
    }
    SortCheck sorts = SortCheck.of(rules);
    return addedNumber(sorts.node(), AbstractValue.of(Schema.NODE))
        .map(path -> " keeps a number in the added field " + path.substring(1))
        .or(() -> sorts.countsRows() ? Optional.of(" counts rows") : Optional.empty())
        .map(what -> rules.title() + what);
  }

  /** Finds the path to a field that holds a number, and that a value of the usual shape lacks. */
  private static Optional<String> addedNumber(AbstractValue value, AbstractValue usual) {
    for (Map.Entry<String, AbstractValue> field : new TreeMap<>(value.fields()).entrySet()) {
      String name = field.getKey();
      Optional<String> rest =
          usual.fields().containsKey(name) || usual.element() != null
              ? addedNumber(field.getValue(), usual.field(name))
              : anyNumber(field.getValue());
      if (rest.isPresent()) {
        return Optional.of("." + name + rest.get());
      }
    }
    return Optional.ofNullable(value.element()).flatMap(each -> addedNumber(each, usual.member()));
  }

  private static Optional<String> anyNumber(AbstractValue value) {
    return !value.sorts().isEmpty()
            || (value.keys() != null && value.keys().rankedSort().isPresent())
        ? Optional.of("")
        : addedNumber(value, AbstractValue.NOTHING)
            .or(() -> Optional.ofNullable(value.element()).flatMap(Unbounded::anyNumber));
  }
}
