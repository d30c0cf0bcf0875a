package dev.epochal.search;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.Digest;
import dev.epochal.support.Json;
import java.io.IOException;
import java.util.ArrayList;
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
import org.apache.commons.lang3.function.Failable;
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

    static Known of(Counterexample found) {
      Finding its = found.finding();
      String history = String.join("; ", found.witnesses().get(0));
      return new Known(its.lapse(), its.promise(), its.kind(), its.call(), its.guard(), history);
    }

    Counterexample in(Scope scope) {
      List<String> calls = List.of(history.split("; ", -1));
      return new Counterexample(scope.name(), scope.mode(), finding(), List.of(calls), -1);
    }
  }

  public static Pins of(Spec spec, Scope scope, Exploration found) {
    List<Known> findings = found.findings().stream().map(Known::of).toList();
    return new Pins(hashOfModules(spec, scope), found.states(), found.distinctSteps(), findings);
  }

  public static Optional<Pins> of(Spec spec, Scope scope) {
    Optional<String> text = spec.file(path(scope));
    try {
      return text.isEmpty()
          ? Optional.empty()
          : Optional.ofNullable(Json.OWN.readValue(text.get(), Pins.class));
    } catch (IOException e) {
      throw new BadInput(path(scope) + ": " + e.getMessage());
    }
  }

  /** Orders scopes by their pinned number of states, with those that have no pins last. */
  public static Comparator<Scope> bySize(Spec spec) {
    Map<Scope, Long> sizes = new HashMap<>();
    return Comparator.comparing(
        scope ->
            sizes.computeIfAbsent(
                scope, unused -> of(spec, scope).map(Pins::states).orElse(Long.MAX_VALUE)));
  }

  /** Every scope's known findings. The pins do not record where a stall's loop starts. */
  public static Stream<Counterexample> histories(Spec spec) {
    List<Counterexample> all = new ArrayList<>();
    for (Scope scope : spec.scopes()) {
      of(spec, scope).ifPresent(pins -> pins.findings.forEach(known -> all.add(known.in(scope))));
    }
    return all.stream();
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
    return Finding.brokenForTheCarefulClient(known().stream());
  }

  public String json() {
    DefaultPrettyPrinter oneFindingToALine =
        new DefaultPrettyPrinter()
            .withArrayIndenter(new DefaultIndenter("  ", "\n"))
            .withObjectIndenter(new DefaultPrettyPrinter.FixedSpaceIndenter());
    return Failable.get(() -> Json.OWN.writer(oneFindingToALine).writeValueAsString(this)) + "\n";
  }
}
