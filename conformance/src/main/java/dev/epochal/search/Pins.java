package dev.epochal.search;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a scope is known to give under the current rules, so that any change is noticed.
 *
 * @param modules the hash of the modules and the configuration that gave this, if it was recorded
 */
public record Pins(
    @Nullable String modules, long states, long distinctSteps, List<Known> findings) {
  /** A known finding, with a shortest history that shows it: scenario lines between semicolons. */
  public record Known(
      String lapse, String promise, String kind, String call, String guard, String history) {
    public Finding finding() {
      return new Finding(lapse, promise, kind, call, guard);
    }
  }

  public static Pins of(Spec spec, Scope scope, Exploration found) {
    return new Pins(
        hashOfModules(spec, scope),
        found.states(),
        found.distinctSteps(),
        found.findings().stream()
            .map(
                each -> {
                  Finding f = each.finding();
                  return new Known(
                      f.lapse(),
                      f.promise(),
                      f.kind(),
                      f.call(),
                      f.guard(),
                      String.join("; ", each.witnesses().get(0)));
                })
            .toList());
  }

  public static Optional<Pins> of(Spec spec, Scope scope) {
    return spec.file(path(scope))
        .map(
            text -> {
              try {
                return new ObjectMapper().readValue(text, Pins.class);
              } catch (IOException e) {
                throw new BadInput(path(scope) + ": " + e.getMessage());
              }
            });
  }

  /** Orders scopes by their pinned number of states, with those that have no pins last. */
  public static Comparator<Scope> bySize(Spec spec) {
    Map<Scope, Long> sizes = new HashMap<>();
    return Comparator.comparing(
        scope ->
            sizes.computeIfAbsent(
                scope, unused -> of(spec, scope).map(Pins::states).orElse(Long.MAX_VALUE)));
  }

  /**
   * Every scope's known findings, each with its history. The pins do not record where a stall's
   * loop starts.
   */
  public static Stream<Counterexample> histories(Spec spec) {
    return spec.scopes().stream()
        .flatMap(
            scope ->
                of(spec, scope).stream()
                    .flatMap(pins -> pins.findings().stream())
                    .map(
                        known ->
                            new Counterexample(
                                scope.name(),
                                scope.mode(),
                                known.finding(),
                                List.of(List.of(known.history().split("; ", -1))),
                                -1)));
  }

  /** Where a scope's pins are, within the spec folder. */
  public static String path(Scope scope) {
    return "pins/" + scope.name() + ".json";
  }

  /** Whether the scope or its modules are not those that it was pinned from. */
  public boolean predates(Spec spec, Scope scope) {
    return !hashOfModules(spec, scope).equals(modules);
  }

  /** The hash is of the parsed modules, so comments and layout do not change it. */
  private static String hashOfModules(Spec spec, Scope scope) {
    return HexFormat.of()
        .toHexDigits(
            Digest.mix(Digest.of(scope.config().text()), spec.parsed(scope.module()).digest()));
  }

  public Set<Finding> known() {
    return findings.stream().map(Known::finding).collect(Collectors.toCollection(TreeSet::new));
  }

  /** The promises that are known to break though the client keeps every obligation. */
  public List<String> brokenForTheCarefulClient() {
    return known().stream()
        .filter(Finding::byCarefulClient)
        .map(Finding::promise)
        .distinct()
        .toList();
  }

  public String json() {
    try {
      DefaultIndenter lines = new DefaultIndenter("  ", "\n");
      return new ObjectMapper()
              .writer(
                  new DefaultPrettyPrinter()
                      .withArrayIndenter(lines)
                      .withObjectIndenter(new DefaultPrettyPrinter.FixedSpaceIndenter()))
              .writeValueAsString(this)
          + "\n";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
