package dev.epochal.check.validate;

import dev.epochal.check.validate.verbose.Shown;
import dev.epochal.check.validate.verbose.VerboseLog;
import dev.epochal.engine.Op;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** WiredTiger's own logs as a run, and what a report must add because they show only a part. */
record RebuiltLog(String name, VerboseLog verbose) implements Log {
  private static final int MAX_FAILURES = 20;

  private record Wrong(Line line, String what) {}

  @Override
  public int read(Consumer<String> ignored, Predicate<Recorded> reader) {
    verbose.read(
        step ->
            reader.test(
                new Recorded(
                    line(step),
                    step.move(),
                    Set.of(step.decision().outcome()),
                    step.decision().guard(),
                    step.state(),
                    step.shared())));
    return 0;
  }

  @Override
  public void requireWhole(Recorded step, World.Ruling ruling) {
    if (ruling.breaches().contains("follow-the-log") && step.move().call().op() != Op.PUBLISH) {
      throw step.line()
          .outsideModel(
              "no leader's log has shown this operation by then: "
                  + call(step)
                  + ". A log is missing, cut or rotated, or the nodes' clocks differ.");
    }
  }

  @Override
  public Object cite(Line line) {
    return line.place();
  }

  /** What a reader should know before trusting the verdict. */
  List<String> warnings(Replay replay) {
    List<String> warnings = new ArrayList<>(verbose.warnings());
    if (replay.rejection != null || !replay.breaches.isEmpty() || !replay.flaws.isEmpty()) {
      verbose.unsureStarts().stream()
          .map(
              place ->
                  place
                      + ": no line shows that the node starts here. If its log was rotated, the"
                      + " missing lines may be what is wrong.")
          .forEach(warnings::add);
    }
    if (replay.breaches.containsKey("one-leader")) {
      warnings.add("That two nodes led at once rests on their clocks, which may differ.");
    }
    return warnings;
  }

  /** The report, with the first wrong step in its verdict, and with what was not checked. */
  Report completed(Report report, Replay replay) {
    List<Shown> failures = verbose.unreplayedFailures();
    boolean failsAlone = report.status() == Status.NOTHING_NEW && !failures.isEmpty();
    String verdict =
        failsAlone
            ? "BROKEN: the spec allows %s, but WiredTiger fails %s."
                .formatted(Words.count(replay.steps, "step"), Words.count(failures.size(), "call"))
            : report.verdict().replace("obligation.", lastWords(report));
    List<Section> sections = new ArrayList<>(report.sections());
    sections.addAll(List.of(failures(failures), unchecked()));
    return new Report(
        report.command(),
        failsAlone ? Status.FOUND : report.status(),
        verdict + first(replay, failures).orElse(""),
        sections);
  }

  private static String lastWords(Report report) {
    return report.status() == Status.NOTHING_NEW
        ? "obligation that the logs can show. They show no rows."
        : "obligation.";
  }

  private static Optional<String> first(Replay replay, List<Shown> failures) {
    List<Wrong> wrong = new ArrayList<>();
    replay.breaches.forEach((name, seen) -> wrong.add(breaks(seen, "the obligation " + name)));
    replay.flaws.forEach((flaw, seen) -> wrong.add(breaks(seen, "the promise " + flaw.promise())));
    failures.forEach(
        step ->
            wrong.add(
                new Wrong(
                    line(step), step.move().node() + " fails on " + step.decision().guard())));
    int rejected =
        replay.rejection == null ? Integer.MAX_VALUE : replay.rejection.step().line().order();
    return wrong.stream()
        .filter(each -> each.line.order() < rejected)
        .min(Comparator.comparing(each -> each.line.order()))
        .map(each -> " The first wrong step is at " + each.line.place() + ": " + each.what + ".");
  }

  private static Wrong breaks(Replay.Sighting seen, String what) {
    return new Wrong(seen.step().line(), "'" + call(seen.step()) + "' breaks " + what);
  }

  private static Section failures(List<Shown> failures) {
    return Section.of("failures", "Failures whose calls the logs do not show")
        .notes(
            failures.isEmpty()
                ? List.of()
                : List.of(
                    "The server dies of each. For the ways to the first: epochal find --guard "
                        + failures.get(0).decision().guard()))
        .table(
            List.of("Line", "Node", "Failure"),
            failures.stream()
                .limit(MAX_FAILURES)
                .map(
                    step ->
                        Section.row(
                            line(step).place(), step.move().node(), step.decision().toString())));
  }

  private Section unchecked() {
    String recorder = "no setting; a recorder of JSON Lines";
    return Section.of("unchecked", "Not checked")
        .table(
            List.of("What", "What would show it"),
            Stream.concat(
                verbose.blind().stream().map(blind -> Section.row(blind.what(), blind.remedy())),
                Stream.of(
                    Section.row("Rows, and each promise and obligation about them", recorder),
                    Section.row("Prunes, holds, ids, busy drops, skipped checkpoints", recorder),
                    Section.row(
                        "That a node stopped at its last line, a leader above all", recorder))));
  }

  private static String call(Recorded step) {
    return Words.printable(CallSyntax.print(step.move()), 200);
  }

  private static Line line(Shown step) {
    return new Line(step.place().file(), step.place().line(), step.index());
  }
}
