package dev.epochal.spec;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Validate;

/**
 * A small named model: a TLC configuration whose opening comment says what it is for.
 *
 * @param module the module that it configures
 * @param reaches the situations that it exists for
 */
public record Scope(
    String name, Tier tier, String about, String module, List<String> reaches, String config) {
  /** How long a scope may take. */
  public enum Tier {
    QUICK,
    DEEP
  }

  private static final Pattern PATH = Pattern.compile(".*/(quick|deep)/([^/]+)\\.cfg");

  /** Each of these would hide transitions from the harness, or end the search at one violation. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("(?m)^[^\\\\\\n]*?\\b((?:ACTION[_-])?CONSTRAINTS?|SYMMETRY|INVARIANTS?)\\b");

  public static Scope parse(String path, String config) {
    Matcher where = PATH.matcher(path);
    Validate.isTrue(where.matches(), "not a scope's path: %s", path);
    Matcher forbidden = FORBIDDEN.matcher(config);
    if (forbidden.find()) {
      int line = StringUtils.countMatches(config.substring(0, forbidden.end()), '\n') + 1;
      throw BadInput.at(
          path,
          line,
          "a scope takes no " + forbidden.group(1) + ": bound the client's choices instead");
    }
    String module =
        find(config, "\\\\\\* Module: (\\w+)")
            .orElseThrow(() -> BadInput.at(path, 1, "expected a line \\* Module: NAME"));
    Scope scope =
        new Scope(
            where.group(2),
            Tier.valueOf(where.group(1).toUpperCase(Locale.ROOT)),
            find(config, "\\\\\\* (.*)").orElse(""),
            module,
            words(find(config, "\\\\\\* Reaches: (.*)")),
            config);
    if (scope.checksLiveness() && find(config, "VIEW\\s+(view)\\b").isPresent()) {
      throw BadInput.at(path, 1, "liveness is unsound under the symmetric view");
    }
    return scope;
  }

  @JsonIgnore
  public boolean isWild() {
    return module.equals("MCWild");
  }

  public boolean checksLiveness() {
    return find(config, "(?m)^\\s*(PROPERT)").isPresent();
  }

  public boolean epochsOnly() {
    return constant("Mode").orElse("").equals("\"epoch\"");
  }

  public int nodes() {
    return Integer.parseInt(constant("NodeCount").orElse("1"));
  }

  public int tables() {
    return Integer.parseInt(constant("TableCount").orElse("1"));
  }

  public List<String> lapses() {
    return words(constant("Lapses"));
  }

  /** The bounds, for a reader. */
  public String bounds() {
    List<String> bounds =
        new ArrayList<>(List.of(Words.count(nodes(), "node"), Words.count(tables(), "name")));
    for (String[] bound :
        new String[][] {{"MaxOps", "operation"}, {"MaxRows", "row"}, {"MaxEpoch", "epoch"}}) {
      constant(bound[0])
          .map(Long::parseLong)
          .filter(count -> count > 0)
          .ifPresent(count -> bounds.add(Words.count(count, bound[1])));
    }
    return String.join(", ", bounds);
  }

  /** This scope for a client that never keeps these obligations, and has no other lapse. */
  public Scope without(Collection<String> obligations) {
    return isWild() || obligations.isEmpty()
        ? this
        : with("Lapses", "{}").with("Waived", set(obligations.stream()));
  }

  public Scope withFeature(String feature) {
    return with(
        "Features", set(Stream.concat(words(constant("Features")).stream(), Stream.of(feature))));
  }

  public Scope with(String constant, String value) {
    Validate.isTrue(constant(constant).isPresent(), "scope %s has no %s", name, constant);
    String edited =
        config.replaceFirst(
            assignment(constant), Matcher.quoteReplacement(constant + " = " + value));
    return new Scope(name, tier, about, module, reaches, edited);
  }

  private Optional<String> constant(String constant) {
    return find(config, assignment(constant));
  }

  private static String assignment(String constant) {
    return "\\b" + constant + "\\s*=\\s*(\\{[^}]*}|\\S+)";
  }

  private static Optional<String> find(String config, String regex) {
    return Pattern.compile(regex)
        .matcher(config)
        .results()
        .findFirst()
        .map(match -> match.group(1));
  }

  private static List<String> words(Optional<String> list) {
    return Pattern.compile("[\\w-]+")
        .matcher(list.orElse(""))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private static String set(Stream<String> names) {
    return names.sorted().map(name -> '"' + name + '"').collect(joining(", ", "{", "}"));
  }
}
