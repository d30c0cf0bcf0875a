package dev.epochal.cli;

import dev.epochal.search.Cache;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for the cache and for the limits of a search. */
final class LimitOptions extends BudgetOptions {
  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description =
          "Where finished scopes are kept (default: $EPOCHAL_CACHE, or else ~/.cache/epochal).")
  private @Nullable Path cache;

  @Option(names = "--no-cache", description = "Neither read nor write the cache.")
  private boolean noCache;

  Explorer explorer(Explorer.Limits usual, Progress progress) {
    Path folder = cache == null ? Cache.usualFolder() : cache;
    return new Explorer(noCache ? Cache.none() : Cache.in(folder), over(usual), progress);
  }
}
