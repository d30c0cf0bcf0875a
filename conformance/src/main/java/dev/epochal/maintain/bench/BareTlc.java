package dev.epochal.maintain.bench;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.search.Explorer;
import dev.epochal.search.Pins;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import dev.epochal.tla.Model;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.function.Failable;

/** The two ways to keep all cores busy with stock TLC, on the same files that Epochal searches. */
enum BareTlc {
  ALL_WORKERS("one scope at a time, with a worker on each core"),
  SIDE_BY_SIDE("a scope on each core, with one worker");

  /** TLC's message 2199 gives the states generated, and then the distinct ones. */
  private static final Pattern STATES = Pattern.compile("STARTMSG 2199.*\\R\\d+\\D+(\\d+)");

  final String words;

  BareTlc(String words) {
    this.words = words;
  }

  Duration time(RuleSet rules, List<Scope> scopes, boolean dump) {
    long start = System.nanoTime();
    if (this == ALL_WORKERS) {
      scopes.forEach(scope -> run(rules, scope, dump));
    } else {
      Explorer.inParallel(rules, scopes, scope -> run(rules, scope, dump));
    }
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private long run(RuleSet rules, Scope scope, boolean dump) {
    // This TLC's check of liveness is unsound with several workers.
    boolean alone = this == SIDE_BY_SIDE || scope.checksLiveness();
    List<String> flags =
        List.of(
            "-Xmx" + (scope.tier() == Scope.Tier.DEEP ? "4g" : "1200m"),
            "-Xss16m",
            alone ? "-XX:+UseSerialGC" : "-XX:+UseParallelGC");
    List<String> arguments = new ArrayList<>(List.of("-tool", "-fp", "0", "-checkpoint", "0"));
    arguments.addAll(List.of("-lncheck", "final", "-workers", alone ? "1" : "auto"));
    arguments.addAll(dump ? List.of("-dump", "dot", "graph.dot", Model.ROOT) : List.of(Model.ROOT));
    Class<?> main = Failable.call(() -> ClassUtils.getClass("tlc2.TLC", false));
    try (Scratch scratch = Scratch.open()) {
      scratch.write(rules.files(scope));
      ProcessBuilder command = scratch.java(flags, main, arguments.toArray(String[]::new));
      command.directory(scratch.folder().toFile());
      String output = Stopwatch.run(scratch, "TLC on " + scope.name(), command, false).output();
      long states =
          STATES.matcher(output).results().mapToLong(match -> Long.parseLong(match.group(1))).sum();
      long pinned = Pins.of(rules.spec(), scope).map(Pins::states).orElse(states);
      if (states != pinned) {
        throw new NoVerdict(
            "%s: TLC found %d states, but %d are pinned".formatted(scope.name(), states, pinned));
      }
      return states;
    }
  }
}
