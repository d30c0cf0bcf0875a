package dev.epochal.cli;

import dev.epochal.search.Cache;
import dev.epochal.search.Explorer;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options for the cache and for the limits of a search. */
final class LimitOptions {
  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description =
          "Where finished scopes are kept (default: $EPOCHAL_CACHE, or else ~/.cache/epochal).")
  private @Nullable Path cache;

  @Option(names = "--no-cache", description = "Neither read nor write the cache.")
  private boolean noCache;

  @Mixin private BudgetOptions budget = new BudgetOptions();

  private final List<ProgressLines> listeners = new CopyOnWriteArrayList<>();

  Explorer explorer(Explorer.Limits usual, PrintWriter err) {
    ProgressLines progress = new ProgressLines(err);
    listeners.add(progress);
    return new Explorer(
        noCache ? Cache.none() : Cache.in(cache == null ? Cache.usualFolder() : cache),
        budget.over(usual),
        progress);
  }

  /**
   * Returns the names of the scopes that have been searched completely so far. Any thread may call
   * this.
   */
  List<String> finished() {
    return listeners.stream()
        .flatMap(progress -> progress.finishedScopes().stream())
        .distinct()
        .toList();
  }
}
