package dev.epochal.maintain.bench;

import dev.epochal.maintain.bench.Commands.Program;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Gives this build and another the same work, one after the other. The targets are those for the
 * last release that had no compiler. With no other build, the runs are only listed.
 */
record TwoBuilds(Program own, Optional<Program> other, Measures measures) {
  /** Changes steps, and gets a good verdict. */
  private static final String REMEDY = "full-epoch-boundary";

  /** Is evaluated at most checkpoints, and changes no step. */
  private static final String REWRITE =
      """
      ---- MODULE Rewrite ----
      EXTENDS State
      IsDeferred(n, entry) == ~(n.checkpointing.epoch = None \\/ entry.epoch <= n.checkpointing.epoch)
      ====
      """;

  private record Reviews(Duration checkCpu, Duration good, Duration medianFirst) {}

  void quickTier() {
    compare("verify on the quick tier", 4, "verify");
  }

  void simulation(int behaviours) {
    compare(
        "the same simulated calls", 10, "verify", "--simulate", "--behaviours", "" + behaviours);
  }

  void deep(String scopes) {
    compare("verify on deep scopes", 6, "verify", "--scope", scopes);
  }

  /** {@code check} with no cache, and then reviews on what it has cached. */
  void reviews(List<String> proposals) {
    Function<Commands, Reviews> work =
        commands -> {
          Duration check = commands.time("check").cpu();
          // As the first review, this also pays for the base's random behaviours.
          commands.time("review", commands.file("Rewrite.tla", REWRITE));
          List<Duration> first;
          // What one review has searched must not shorten another of the same proposal.
          try (Commands apart = commands.copy()) {
            first =
                proposals.stream()
                    .map(name -> apart.time("review", "--first", name).wall())
                    .toList();
          }
          return new Reviews(check, commands.time("review", REMEDY).wall(), median(first));
        };
    Reviews ours = with(own, work);
    other
        .map(program -> with(program, work))
        .ifPresent(
            theirs -> {
              measures.compare("check, in CPU time", ours.checkCpu, theirs.checkCpu, 1.0 / 5);
              measures.compare("a review with a good verdict", ours.good, theirs.good, 1.0 / 4);
              measures.compare(
                  "review --first, median", ours.medianFirst, theirs.medianFirst, 1.0 / 2);
            });
  }

  private void compare(String measure, int timesAsFast, String... arguments) {
    Function<Commands, Duration> work = commands -> commands.time(arguments).wall();
    Duration ours = with(own, work);
    other.ifPresent(
        program -> measures.compare(measure, ours, with(program, work), 1.0 / timesAsFast));
  }

  private <T> T with(Program program, Function<Commands, T> work) {
    try (Commands commands = new Commands(program, measures)) {
      return work.apply(commands);
    }
  }

  private static Duration median(List<Duration> times) {
    List<Duration> sorted = times.stream().sorted().toList();
    return sorted.get((times.size() - 1) / 2).plus(sorted.get(times.size() / 2)).dividedBy(2);
  }
}
