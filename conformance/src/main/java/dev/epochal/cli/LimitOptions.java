package dev.epochal.cli;

import dev.epochal.explore.Cache;
import dev.epochal.explore.Explorer;
import dev.epochal.support.BadInput;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where finished scopes are kept, and when to give up on one. */
final class LimitOptions {
  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description =
          "Where finished scopes are kept (default: $EPOCHAL_CACHE, or else ~/.cache/epochal).")
  private @Nullable Path cache;

  @Option(names = "--no-cache", description = "Neither read nor write the cache.")
  private boolean noCache;

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description = "The heap for each scope, such as 2g (default: 1200m; deep: 4g).")
  private @Nullable String heap;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Give up on a scope after this long (default: 900; deep: 14400).")
  private @Nullable Long seconds;

  Explorer explorer(Explorer.Limits usual, PrintWriter err) {
    if (seconds != null && (seconds < 1 || seconds > 10_000_000)) {
      throw new BadInput("--timeout takes a positive number of seconds");
    }
    Explorer.Limits limits =
        new Explorer.Limits(
            heap == null ? usual.heap() : checkedHeap(heap),
            seconds == null ? usual.time() : Duration.ofSeconds(seconds),
            usual.states());
    return new Explorer(
        noCache ? Cache.none() : Cache.in(cache == null ? Cache.usualFolder() : cache),
        limits,
        new ProgressLines(err));
  }

  static String checkedHeap(String size) {
    if (!size.matches("[1-9]\\d*[mMgG]")) {
      throw new BadInput("--heap takes a size such as 800m or 2g");
    }
    return size;
  }
}
