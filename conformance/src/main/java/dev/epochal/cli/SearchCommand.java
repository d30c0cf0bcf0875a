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
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that searches scopes, with the options that choose and widen them. */
abstract class SearchCommand extends ReportCommand {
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

  @Mixin final LimitOptions limits = new LimitOptions();

  /** The option of check and review that lets the careful client break some obligations. */
  static final class WithoutOption {
    @Option(
        names = "--without",
        paramLabel = "OBLIGATION",
        split = ",",
        description = "Let the careful client break this obligation.")
    List<String> obligations = new ArrayList<>();
  }

  /** Returns the mode to which --mode or --client server restricts the scopes, if any. */
  Optional<Mode> mode() {
    Optional<Mode> server = options(ClientOption.class).flatMap(ClientOption::mode);
    if (server.isPresent() && (mode == Mode.LEGACY || mode == Mode.MIXED)) {
      throw new BadInput("the server runs in epoch mode, and not " + mode.where());
    }
    return server.or(() -> Optional.ofNullable(mode));
  }

  List<Scope> scopes() {
    Spec spec = spec();
    Mode only = mode().orElse(null);
    List<Scope> scopes =
        names.isEmpty()
            ? spec.scopes().stream().filter(scope -> scope.tier() == tier).toList()
            : names.stream().distinct().map(spec::scope).toList();
    if (scopes.isEmpty()) {
      throw new BadInput("the spec has no scopes in the " + Words.lower(tier.name()) + " tier");
    }
    List<Scope> chosen =
        scopes.stream()
            .filter(scope -> only == null || scope.hasAClientIn(only))
            .map(this::widened)
            .toList();
    if (chosen.isEmpty()) {
      throw new BadInput("none of these scopes has the mode " + requireNonNull(only).word());
    }
    return chosen;
  }

  private Scope widened(Scope scope) {
    return scope.widened(
        nodes(), tables(), given("--ops", operations, 100), given("--rows", rows, 100));
  }

  int nodes() {
    return given("--nodes", nodes, 26);
  }

  int tables() {
    return given("--tables", tables, 100);
  }

  /** Whether the user chose the scopes, by name or by a tier other than the default. */
  boolean namesScopes() {
    return !names.isEmpty() || tier != Scope.Tier.QUICK;
  }

  boolean widens() {
    return nodes != null || tables != null || operations != null || rows != null;
  }

  /** Leaves out the scopes of the wild client, to which no promise applies. */
  List<Scope> scopesWithPromises() {
    return scopes().stream().filter(scope -> !scope.isWild()).toList();
  }

  /**
   * Returns the scopes for a client that may break the given obligations. Unless the user named
   * scopes or gave a procedure, those in which the client breaks none of them are left out.
   */
  List<Scope> scopesWithout(Judge judge, List<String> without) {
    for (String name : without) {
      Words.requireKnown("obligation", name, judge.catalog().obligations().keySet());
    }
    if (without.isEmpty() || !names.isEmpty() || judge.rules().procedure().isPresent()) {
      return scopes();
    }
    List<Scope> scopes =
        scopes().stream().filter(scope -> !Collections.disjoint(scope.lapses(), without)).toList();
    if (scopes.isEmpty()) {
      throw new NoVerdict(
          "no scope of this tier lets the client break " + String.join(" or ", without));
    }
    return scopes;
  }

  Explorer explorer() {
    return limits.explorer(Explorer.Limits.of(scopes()), progress());
  }

  Verification verification(Judge judge, List<String> without) {
    // Every guard is expected to fire only if the whole quick tier is searched.
    boolean wholeTier = !namesScopes() && mode().isEmpty();
    return new Verification(explorer(), judge, scopesWithout(judge, without), wholeTier);
  }

  private static int given(String option, @Nullable Integer value, int most) {
    if (value != null && (value < 1 || value > most)) {
      throw new BadInput(option + " takes a number from 1 to " + most);
    }
    return value == null ? 0 : value;
  }
}
