package dev.epochal.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.epochal.history.Mode;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import dev.epochal.tla.Configuration;
import dev.epochal.tla.Configuration.Constant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * A small model that is searched to its end. It is a TLC configuration whose opening comments say
 * what it is for.
 *
 * @param module the module that it configures
 * @param reaches the situations that its search must reach
 * @param definitions further TLA+ definitions that its configuration refers to
 */
public record Scope(
    String name,
    Tier tier,
    String about,
    String module,
    List<String> reaches,
    Configuration config,
    String definitions) {
  /** The set of scopes that a scope runs with, which depends on how long it takes. */
  public enum Tier {
    QUICK,
    DEEP
  }

  /** Reads a scope. Its tier and its name come from the path, as in {@code quick/window.cfg}. */
  public static Scope parse(String path, String text) {
    String[] folders = path.split("/", -1);
    Scope scope =
        new Scope(
            Strings.CS.removeEnd(folders[folders.length - 1], ".cfg"),
            Tier.valueOf(folders[folders.length - 2].toUpperCase(Locale.ROOT)),
            comment(text, "").orElse(""),
            comment(text, "Module:")
                .orElseThrow(() -> BadInput.at(path, 1, "expected a line \\* Module: NAME")),
            List.of(StringUtils.split(comment(text, "Reaches:").orElse(""), ", ")),
            Configuration.Reader.SHARED.read(path, text),
            "");
    if (scope.checksLiveness() && scope.config.section("VIEW").contains("view")) {
      throw BadInput.at(path, 1, "liveness is unsound under the symmetric view");
    }
    for (String bound : List.of("NodeCount", "TableCount", "MaxOps", "MaxRows", "MaxEpoch")) {
      if (scope.constant(bound).filter(value -> !StringUtils.isNumeric(value.text())).isPresent()) {
        throw BadInput.at(path, 1, bound + " must be a number");
      }
    }
    return scope;
  }

  @JsonIgnore
  public boolean isWild() {
    return module.equals("MCWild");
  }

  /** Whether the scope bounds only what is outstanding, and not epochs or history. */
  @JsonIgnore
  public boolean isUnbounded() {
    return module.equals("MCUnbounded");
  }

  public boolean checksLiveness() {
    return !config.section("PROPERTY").isEmpty();
  }

  /** Returns the client's mode. A wild scope sets none, since its client mixes the modes. */
  public Mode mode() {
    return Stream.of(Mode.values())
        .filter(mode -> constant("Mode").equals(Optional.of(Constant.of(mode.word()))))
        .findFirst()
        .orElse(Mode.MIXED);
  }

  public boolean hasAClientIn(Mode wanted) {
    return !isWild() && mode() == wanted;
  }

  public int nodes() {
    return number("NodeCount").orElse(1);
  }

  public int tables() {
    return number("TableCount").orElse(1);
  }

  public int operations() {
    return number("MaxOps").orElse(0);
  }

  public int rows() {
    return number("MaxRows").orElse(0);
  }

  public List<String> features() {
    return words("Features");
  }

  /** Whether its client makes every call that the obligations allow, with no restriction. */
  public boolean makesAnyCall() {
    return features().contains("any-call");
  }

  public List<String> lapses() {
    return words("Lapses");
  }

  /** Returns the obligations that no client of this scope keeps, not even the careful one. */
  public List<String> waived() {
    return words("Waived");
  }

  /** Describes the bounds, as in "2 nodes, 1 name, 2 operations". */
  public String bounds() {
    List<String> bounds =
        new ArrayList<>(List.of(Words.count(nodes(), "node"), Words.count(tables(), "name")));
    for (String[] bound :
        new String[][] {{"MaxOps", "operation"}, {"MaxRows", "row"}, {"MaxEpoch", "epoch"}}) {
      number(bound[0])
          .filter(count -> count > 0)
          .ifPresent(count -> bounds.add(Words.count(count, bound[1])));
    }
    return String.join(", ", bounds) + (isUnbounded() ? " outstanding" : "");
  }

  /** Returns this scope for a client that never keeps these obligations, and has no other lapse. */
  public Scope without(Collection<String> obligations) {
    return isWild() || obligations.isEmpty()
        ? this
        : with("Lapses", List.of()).with("Waived", obligations.stream().sorted().toList());
  }

  public Scope withFeature(String feature) {
    return with(
        "Features", Stream.concat(features().stream(), Stream.of(feature)).sorted().toList());
  }

  public Scope with(String constant, int number) {
    return with(constant, Constant.of(number));
  }

  public Scope with(String constant, List<String> words) {
    return with(constant, Constant.of(words));
  }

  public Scope with(String constant, Constant value) {
    if (constant(constant).isEmpty()) {
      throw new BadInput("scope " + name + " has no " + constant);
    }
    return with(config.withConstant(constant, value));
  }

  public Scope with(Configuration edited) {
    return new Scope(name, tier, about, module, reaches, edited, definitions);
  }

  public Scope as(String newName, Tier newTier) {
    return new Scope(newName, newTier, about, module, reaches, config, definitions);
  }

  /** Returns this scope with another module and other definitions. */
  public Scope on(String newModule, String more) {
    return new Scope(name, tier, about, newModule, reaches, config, more);
  }

  /** Raises each bound to at least the given number, unless this is a wild scope. */
  public Scope widened(int nodes, int tables, int operations, int rows) {
    if (isWild()) {
      return this;
    }
    Scope wider =
        with("NodeCount", Math.max(nodes, nodes()))
            .with("TableCount", Math.max(tables, tables()))
            .with("MaxOps", Math.max(operations, operations()))
            .with("MaxRows", Math.max(rows, rows()));
    return isUnbounded()
        ? wider
        : wider.with("MaxEpoch", number("MaxEpoch").orElse(0) + wider.operations() - operations());
  }

  private Optional<Integer> number(String constant) {
    return constant(constant).map(value -> Integer.valueOf(value.text()));
  }

  private List<String> words(String constant) {
    return constant(constant).map(Constant::words).orElse(List.of());
  }

  private Optional<Constant> constant(String constant) {
    return Optional.ofNullable(config.constants().get(constant));
  }

  /** Returns what follows the label in the first comment that starts with it. */
  private static Optional<String> comment(String text, String label) {
    return text.lines()
        .map(line -> StringUtils.substringAfter(line, "\\*").strip())
        .filter(comment -> !comment.isEmpty() && comment.startsWith(label))
        .map(comment -> comment.substring(label.length()).strip())
        .findFirst();
  }
}
