package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import dev.epochal.engines.Judge;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.incident.Replay.Broken;
import dev.epochal.incident.Replay.Rejection;
import dev.epochal.incident.Replay.Sighting;
import dev.epochal.incident.World.Fault;
import dev.epochal.incident.World.Ruling;
import dev.epochal.incident.verbose.QueueDump;
import dev.epochal.incident.verbose.Timeline;
import dev.epochal.incident.verbose.VerboseLog;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.support.BadInput;
import dev.epochal.support.LineFile;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import dev.epochal.support.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.mutable.MutableBoolean;

/** The report of validate: a log on the spec. */
public final class Validation {
  static final String CUT_OFF =
      "the last line may be cut off, and what it held could not be checked. If it is whole, end it"
          + " with a newline. To check the rest, take it out.";

  private static final int MAX_DIFFERENCES = 10;
  private static final int MAX_STORY = 1_000;

  private final Judge judge;
  private final Slicer slicer;
  private final boolean isShipped;

  public Validation(Judge judge) {
    this.judge = judge;
    slicer = new Slicer(judge.evaluator());
    isShipped = isShipped(judge);
  }

  /** Only the shipped rules are known to treat each table on its own. */
  static boolean isShipped(Judge judge) {
    return judge.rules().isCurrent() && texts(judge.rules().spec()).equals(texts(Spec.shipped()));
  }

  /** Judges a recorded run, or WiredTiger's logs. One that sets no stable epoch is legacy. */
  public Report run(List<Path> paths, boolean mixed) {
    return run(paths, mixed ? Optional.of(Mode.MIXED) : Optional.empty());
  }

  /** The same in a mode that is given, and not read off the log. */
  public Report run(List<Path> paths, Optional<Mode> meant) {
    return run(paths, meant, VerboseLog.USUAL_CLOCK_SKEW, (guard, dump) -> List.of());
  }

  /**
   * The same, with what only WiredTiger's logs need.
   *
   * @param skew how far the nodes' clocks may differ
   * @param histories the histories that end in a guard and a dump, for logs that show no more
   */
  public Report run(
      List<Path> paths,
      Optional<Mode> meant,
      Duration skew,
      BiFunction<String, QueueDump, List<Section>> histories) {
    try (Scratch scratch = Scratch.open()) {
      List<LineFile> files =
          paths.stream().map(path -> LineFile.of(path, scratch.folder())).toList();
      Optional<VerboseLog> verbose =
          isRecorded(files) ? Optional.empty() : VerboseLog.of(files, skew);
      if (verbose.isEmpty()) {
        Run run = new Run(new LogFile(files.get(0)), meant);
        // Under other rules a pickup may have several holds, and one more step would not finish it.
        boolean again =
            run.replay.metAnOvertakenPickup
                && !judge.rules().redefined().containsKey("PickupHolds");
        return (again ? new Run(new OvertakenPickups(run.log), meant) : run).report(List.of());
      }
      IncidentReport incident = new IncidentReport(verbose.get(), histories);
      Optional<String> obstacle = verbose.get().obstacle();
      if (obstacle.isPresent()) {
        return incident.withoutHistory(obstacle.get());
      }
      Function<Timeline, Run> runs =
          timeline ->
              new Run(
                  new RebuiltLog(files.get(0).name(), timeline),
                  timeline.startsInLegacyMode() ? Optional.of(Mode.MIXED) : meant);
      Run run = runs.apply(verbose.get().timeline());
      return incident.of(
          run.report(incident.warnings(run.replay)),
          run.replay,
          timeline -> runs.apply(timeline).replay.isClean());
    }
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

  private static Map<String, String> texts(Spec spec) {
    return spec.files("[^/]+\\.tla");
  }

  private static boolean setsAnEpoch(Log log) {
    MutableBoolean sets = new MutableBoolean();
    skim(
        log,
        step -> {
          sets.setValue(Mode.of(List.of(step.move())) == Mode.EPOCH);
          return sets.isFalse();
        });
    return sets.isTrue();
  }

  /** A bad line is left for the replay, which may stop sooner. */
  static void skim(Log log, Predicate<Recorded> reader) {
    try {
      log.read(field -> {}, reader);
    } catch (BadInput | NoVerdict e) {
      return;
    }
  }

  private final class Run {
    private final Log log;
    private final Mode mode;
    private final boolean slices;
    private final Replay replay;
    private final Witnesses witnesses;

    Run(Log log, Optional<Mode> meant) {
      this.log = log;
      mode = meant.orElseGet(() -> setsAnEpoch(log) ? Mode.EPOCH : Mode.LEGACY);
      // A slice keeps epochs and timestamps apart, and the server has one line for both.
      slices = isShipped && mode != Mode.SERVER;
      replay = replay();
      witnesses = new Witnesses(log, replay, this::world);
    }

    private Replay replay() {
      List<Move> moves = new ArrayList<>();
      if (!slices) {
        skim(log, step -> moves.add(step.move()));
        return new Replay(log, world(moves));
      }
      try {
        return new Replay(log, new SlicedWorld(slicer, mode, true));
      } catch (Trim.TooEager e) {
        return new Replay(log, world(moves));
      }
    }

    private World world(List<Move> moves) {
      return slices
          ? new SlicedWorld(slicer, mode, false)
          : new WholeWorld(judge.evaluator(), moves, mode);
    }

    Report report(List<String> doubts) {
      Rejection rejection = replay.rejection;
      String rules = "the spec (" + judge.rules().name() + ")";
      String allowed = rules + " allows " + Words.count(replay.steps, "step");
      Status status = Status.FOUND;
      String verdict;
      if (rejection != null) {
        verdict =
            "REJECTED: "
                + rejection.step().line().place()
                + ": "
                + rules
                + " does not allow this step.";
      } else if (replay.noVerdict != null) {
        status = Status.NO_VERDICT;
        verdict = "NO VERDICT: " + replay.noVerdict;
      } else if (replay.steps == 0) {
        throw BadInput.at(log.name(), 1, "the log has no whole step");
      } else if (replay.isClean() && replay.cutOffLine > 0) {
        status = Status.NO_VERDICT;
        verdict = "NO VERDICT: " + log.name() + ":" + replay.cutOffLine + ": " + CUT_OFF;
      } else if (replay.isClean()) {
        status = Status.NOTHING_NEW;
        verdict = "ACCEPTED: " + allowed + ", which keep every promise and obligation.";
      } else {
        long promises = replay.flaws.keySet().stream().map(Broken::promise).distinct().count();
        verdict =
            "BROKEN: %s, but they break %s and %s."
                .formatted(
                    allowed,
                    Words.count(promises, "promise"),
                    Words.count(replay.breaches.size(), "obligation"));
      }
      List<Section> sections = new ArrayList<>();
      if (rejection != null) {
        sections.add(rejected(rejection));
      }
      List<String> warnings = warnings(doubts);
      sections.addAll(List.of(promises(), obligations(), Section.warnings(warnings), checked()));
      return new Report("validate", status, verdict + Section.mention(warnings), sections);
    }

    private Section rejected(Rejection rejection) {
      Recorded step = rejection.step();
      Ruling ruling = rejection.ruling();
      Section section = Section.ofFailures("rejected", "Line " + log.cite(step.line()));
      List<String> notes = new ArrayList<>();
      notes.add("The log has: " + CallSyntax.print(step.move()) + " -> " + step.result());
      if (ruling == null) {
        notes.add("The spec allows only open or close there, because the node is closed.");
        return section.notes(notes);
      }
      notes.add(
          "The spec allows only: "
              + ruling.result()
              + (ruling.guard().isEmpty() ? " (no guard fires)" : " (the deciding guard)"));
      rejection.differences().stream()
          .limit(MAX_DIFFERENCES)
          .map(
              d ->
                  "%s: the spec has %s, the log has %s"
                      .formatted(
                          d.field(), Words.printable(d.spec(), 200), Words.printable(d.log(), 200)))
          .forEach(notes::add);
      if (rejection.differences().size() > MAX_DIFFERENCES) {
        notes.add("In all, " + Words.count(rejection.differences().size(), "field") + " differ.");
      }
      String gist = "Shrunk from " + step.line().place() + ". The outcomes are the spec's.";
      List<String> explanation =
          List.of(gist, notes.get(rejection.differences().isEmpty() ? 0 : 2));
      Section told =
          told(section.notes(notes), "rejected", explanation, witnesses.of(rejection, ruling));
      return rejection.differences().stream()
          .findFirst()
          .map(first -> told.withStories(story -> story.expecting(first.table())))
          .orElse(told);
    }

    private Section promises() {
      List<Map.Entry<Broken, Sighting>> all = List.copyOf(replay.flaws.entrySet());
      Section section =
          Section.ofFailures("promises", "Broken promises")
              .table(
                  List.of("First line", "Steps", "Promise", "Harm", "What"),
                  all.stream()
                      .map(
                          seen ->
                              Section.row(
                                  log.cite(seen.getValue().step().line()),
                                  seen.getValue().times(),
                                  seen.getKey().promise(),
                                  flaw(seen).harm().words(),
                                  flaw(seen).sentence())));
      return all.stream()
          .max(Comparator.comparing(seen -> flaw(seen).harm()))
          .map(
              worst ->
                  told(
                      section,
                      worst.getKey().promise(),
                      List.of(
                          "Shrunk from " + worst.getValue().step().line().place() + ".",
                          "There: " + flaw(worst).sentence()),
                      witnesses.of(worst.getKey(), worst.getValue())))
          .orElse(section);
    }

    private Flaw flaw(Map.Entry<Broken, Sighting> seen) {
      Sighting sighting = seen.getValue();
      Fault fault = Replay.firstFault(sighting.ruling(), seen.getKey());
      return judge.flaw(
          fault.promise(),
          fault.kind(),
          new Judge.Setting(
              sighting.step().move().node(),
              sighting.ruling().guard(),
              sighting.sharedEpoch(),
              fault.table(),
              fault.epoch()));
    }

    private Section obligations() {
      return Section.of("obligations", "Broken obligations")
          .table(
              List.of("First line", "Steps", "Obligation", "A careful client"),
              replay.breaches.entrySet().stream()
                  .map(
                      seen ->
                          Section.row(
                              log.cite(seen.getValue().step().line()),
                              seen.getValue().times(),
                              seen.getKey(),
                              requireNonNull(judge.catalog().obligations().get(seen.getKey()))
                                  .says())));
    }

    private List<String> warnings(List<String> doubts) {
      List<String> notes = new ArrayList<>(doubts);
      if (replay.cutOffLine > 0 && !replay.isClean()) {
        notes.add("Line " + replay.cutOffLine + ", the last, is cut off and was not checked.");
      }
      if (!replay.ignored.isEmpty()) {
        notes.add("Fields that were ignored: " + String.join(", ", replay.ignored));
      }
      return notes;
    }

    private Section checked() {
      return Section.of("checked", "Checked")
          .table(
              List.of("Steps", "With state", "Nodes", "Tables"),
              Stream.of(
                  Section.row(
                      replay.steps,
                      replay.stepsWithState,
                      replay.nodes.size(),
                      replay.tables.size())));
    }

    private Section told(Section section, String name, List<String> explanation, List<Move> moves) {
      if (moves.isEmpty()) {
        return section;
      } else if (moves.size() > MAX_STORY) {
        List<String> notes = new ArrayList<>(section.notes());
        notes.add(
            "No scenario was saved: "
                + Words.count(moves.size(), "call")
                + " were left after shrinking.");
        return section.notes(notes);
      }
      String stem = log.name().replaceAll("(?s).*/|\\.[^./]*$", "");
      return section.stories(
          Stream.of(
              Story.of(
                  stem + "." + name,
                  explanation,
                  judge.trace(new History(moves, mode)),
                  judge.rules())));
    }
  }
}
