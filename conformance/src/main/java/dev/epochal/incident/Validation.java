package dev.epochal.incident;

import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.incident.log.Line;
import dev.epochal.incident.log.Log;
import dev.epochal.incident.log.LogFile;
import dev.epochal.incident.log.OvertakenPickups;
import dev.epochal.incident.verbose.QueueDump;
import dev.epochal.incident.verbose.Timeline;
import dev.epochal.incident.verbose.VerboseLog;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.slicing.Worlds;
import dev.epochal.support.BadInput;
import dev.epochal.support.LineFile;
import dev.epochal.support.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.lang3.mutable.MutableBoolean;

/** Checks a recorded run, or WiredTiger's own logs, against the spec. */
public final class Validation {
  private final Judge judge;
  private final Worlds worlds;

  public Validation(Judge judge) {
    this.judge = judge;
    worlds = new Worlds(judge);
  }

  /** Checks logs in mixed mode, or else in the mode that they show. */
  public Report run(List<Path> paths, boolean mixed) {
    Optional<Mode> mode = mixed ? Optional.of(Mode.MIXED) : Optional.empty();
    return run(paths, mode, VerboseLog.USUAL_CLOCK_SKEW, (guard, dump) -> List.of());
  }

  /**
   * Checks logs.
   *
   * @param mode if it is empty, a log is in epoch mode if it sets a stable epoch, and else legacy
   * @param skew how far the clocks in WiredTiger's logs may differ
   * @param histories finds histories that end in a guard and a dump, for logs that show no steps
   */
  public Report run(
      List<Path> paths,
      Optional<Mode> mode,
      Duration skew,
      BiFunction<String, QueueDump, List<Section>> histories) {
    try (Scratch scratch = Scratch.open()) {
      List<LineFile> files =
          paths.stream().map(path -> LineFile.of(path, scratch.folder())).toList();
      Optional<VerboseLog> verbose =
          isRecorded(files) ? Optional.empty() : VerboseLog.of(files, skew);
      if (verbose.isEmpty()) {
        return recorded(files.get(0), mode);
      }
      VerboseLogReport report = new VerboseLogReport(verbose.get(), histories);
      Optional<String> obstacle = verbose.get().obstacle();
      if (obstacle.isPresent()) {
        return report.withoutHistory(obstacle.get());
      }
      Function<Timeline, Replay> replays =
          timeline ->
              replay(timeline, timeline.startsInLegacyMode() ? Optional.of(Mode.MIXED) : mode);
      Replay replay = replays.apply(verbose.get().timeline());
      return report.of(
          report(replay, files.get(0), Line::toString).report(report.warnings(replay)),
          replay,
          timeline -> replays.apply(timeline).isClean());
    }
  }

  private Report recorded(LineFile file, Optional<Mode> mode) {
    Replay replay = replay(new LogFile(file), mode);
    // Other rules may split a pickup into several critical sections. One inferred step would then
    // not finish it.
    if (replay.metAnOvertakenPickup && !judge.rules().redefined().containsKey("PickupHolds")) {
      replay = replay(new OvertakenPickups(replay.log), mode);
    }
    return report(replay, file, Line::number).report(List.of());
  }

  private Replay replay(Log log, Optional<Mode> given) {
    Mode mode = given.orElseGet(() -> setsAnEpoch(log) ? Mode.EPOCH : Mode.LEGACY);
    return worlds.run(
        mode, () -> log.movesUpTo(Integer.MAX_VALUE), world -> new Replay(log, mode, world));
  }

  private ReplayReport report(Replay replay, LineFile file, Function<Line, Object> cite) {
    return new ReplayReport(judge, replay, new LogShrinker(replay, worlds), file.name(), cite);
  }

  private static boolean isRecorded(List<LineFile> files) {
    Set<Path> seen = new HashSet<>();
    for (LineFile file : files) {
      if (!seen.add(Path.of(file.name()).toAbsolutePath().normalize())) {
        throw new BadInput(file.name() + ": given twice");
      } else if (LogFile.isRecorded(file)) {
        if (files.size() > 1) {
          throw new BadInput(file.name() + ": JSON Lines hold all the nodes, so give it alone");
        }
        return true;
      }
    }
    return false;
  }

  private static boolean setsAnEpoch(Log log) {
    MutableBoolean sets = new MutableBoolean();
    log.skim(
        step -> {
          sets.setValue(Mode.of(List.of(step.move())) == Mode.EPOCH);
          return sets.isFalse();
        });
    return sets.isTrue();
  }
}
