package dev.epochal.cli;

import static java.util.Objects.requireNonNull;

import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.search.Explorer;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the scopes to search, and the limits of the search. */
final class SearchOptions {
  @Option(names = "--scope", paramLabel = "NAME", split = ",", description = "Only these scopes.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--tier", paramLabel = "TIER", description = "quick or deep (default: quick).")
  private Scope.Tier tier = Scope.Tier.QUICK;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "Only epoch, legacy, mixed or server.")
  private @Nullable Mode mode;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Widen each scope to this many nodes. In a simulation, the most (default: 3).")
  private @Nullable Integer nodes;

  @Option(
      names = "--tables",
      paramLabel = "N",
      description = "Likewise for table names (in a simulation, 8).")
  private @Nullable Integer tables;

  @Option(
      names = "--ops",
      paramLabel = "N",
      description = "Widen each scope to this many creates and drops.")
  private @Nullable Integer operations;

  @Option(names = "--rows", paramLabel = "N", description = "Widen each scope to this many rows.")
  private @Nullable Integer rows;

  @Mixin private LimitOptions limits = new LimitOptions();

  /** Restricts the scopes to the server's if the client is the server. */
  void narrowTo(ClientOption client) {
    client
        .mode()
        .ifPresent(
            own -> {
              if (mode != null && mode != own && mode != Mode.EPOCH) {
                throw new BadInput("the server runs in epoch mode, and not " + mode.where());
              }
              mode = own;
            });
  }

  List<Scope> scopes(Spec spec) {
    List<Scope> scopes =
        names.isEmpty()
            ? spec.scopes().stream().filter(scope -> scope.tier() == tier).toList()
            : names.stream().distinct().map(spec::scope).toList();
    if (scopes.isEmpty()) {
      throw new BadInput("the spec has no scopes in the " + Words.lower(tier.name()) + " tier");
    }
    List<Scope> chosen =
        scopes.stream()
            .filter(scope -> mode == null || scope.hasAClientIn(mode))
            .map(this::widened)
            .toList();
    if (chosen.isEmpty()) {
      throw new BadInput("none of these scopes has the mode " + requireNonNull(mode).word());
    }
    return chosen;
  }

  Scope widened(Scope scope) {
    return scope.widened(
        nodes(), tables(), given("--ops", operations, 100), given("--rows", rows, 100));
  }

  int nodes() {
    return given("--nodes", nodes, 26);
  }

  int tables() {
    return given("--tables", tables, 100);
  }

  Optional<Mode> mode() {
    return Optional.ofNullable(mode);
  }

  /** Whether the user chose the scopes, by name or by a tier other than the default. */
  boolean namesScopes() {
    return !names.isEmpty() || tier != Scope.Tier.QUICK;
  }

  boolean widens() {
    return nodes != null || tables != null || operations != null || rows != null;
  }

  /**
   * Returns the scopes for a client that may break the given obligations. Unless the user named
   * scopes or gave a procedure, those in which the client breaks none of them are left out.
   */
  List<Scope> scopes(Judge judge, List<String> without) {
    Set<String> known = judge.catalog().obligations().keySet();
    without.forEach(name -> Words.requireKnown("obligation", name, known));
    List<Scope> scopes =
        scopes(judge.rules().spec()).stream()
            .filter(
                scope ->
                    without.isEmpty()
                        || !names.isEmpty()
                        || judge.rules().procedure().isPresent()
                        || !Collections.disjoint(scope.lapses(), without))
            .toList();
    if (scopes.isEmpty()) {
      throw new NoVerdict(
          "no scope of this tier lets the client break " + String.join(" or ", without));
    }
    return scopes;
  }

  /** Whether the scopes are the whole quick tier, in which every guard is expected to fire. */
  boolean isWholeTier() {
    return !namesScopes() && mode == null;
  }

  Explorer explorer(Spec spec, PrintWriter err) {

    return limits.explorer(Explorer.Limits.of(scopes(spec)), err);
  }

  private static int given(String option, @Nullable Integer value, int most) {
    if (value != null && (value < 1 || value > most)) {
      throw new BadInput(option + " takes a number from 1 to " + most);
    }
    return value == null ? 0 : value;
  }
}
