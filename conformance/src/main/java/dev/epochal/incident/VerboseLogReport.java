package dev.epochal.incident;

import dev.epochal.engine.Outcome;
import dev.epochal.incident.verbose.Errors;
import dev.epochal.incident.verbose.Place;
import dev.epochal.incident.verbose.QueueDump;
import dev.epochal.incident.verbose.Timeline;
import dev.epochal.incident.verbose.VerboseLog;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/**
 * Words the report of {@code validate} on WiredTiger's own logs. It combines what the spec says of
 * their steps with the errors that they contain.
 *
 * @param histories finds histories that end in a guard and a dump. It is asked when a node died and
 *     no logged step shows why
 */
record VerboseLogReport(VerboseLog logs, BiFunction<String, QueueDump, List<Section>> histories) {
  private static final int MAX_FAILURES = 20;

  /** A step that breaks something. If its call is not in the logs, only its failure is known. */
  private record WrongStep(Line line, String what, boolean hasItsCall) {
    Place place() {
      return new Place(line.file(), line.number());
    }
  }

  /** The report on logs whose steps cannot be followed. A known failure in them still counts. */
  Report withoutHistory(String obstacle) {
    if (known().isEmpty()) {
      return noVerdict(unknownError().orElse(obstacle), Stream.of(obstacle), List.of());
    }
    List<Section> sections = new ArrayList<>(List.of(failures()));
    sections.addAll(fromTheDump());
    // If a node logs no steps at all, that is the more useful reason to give.
    Stream<String> why = Stream.of(logs.silence().orElse(obstacle));
    sections.add(Section.warnings(Stream.concat(why, unread()).distinct().toList()));
    return new Report(
        "validate",
        Status.FOUND,
        "BROKEN: " + failure() + " The logs do not show the steps that led there.",
        sections);
  }

  /** The doubts that a reader should know of before trusting a report of something wrong. */
  List<String> warnings(Replay replay) {
    List<String> warnings = new ArrayList<>();
    if (!replay.isClean() || !known().isEmpty()) {
      unread().forEach(warnings::add);
      warnings.addAll(logs.doubts());
    }
    if (replay.breaches.containsKey("one-leader")) {
      warnings.add(
          "Two nodes seem to lead at once. Their clocks were taken to differ by at most "
              + logs.timeline().skew().toMillis() / 1000.0
              + " s. If they differ by more, pass --clock-skew.");
    }
    return warnings;
  }

  /**
   * Adds to a replay's report the first wrong step, the failures, and what was not checked.
   *
   * @param isClean whether the spec finds nothing wrong with a timeline. It is used to try whether
   *     a lost line would explain what was found
   */
  Report of(Report report, Replay replay, Predicate<Timeline> isClean) {
    List<Section> sections = new ArrayList<>(List.of(failures()));
    Optional<WrongStep> first = firstWrong(replay);
    if (first.filter(wrong -> !isJustTheFailure(wrong)).isEmpty() && replay.rejection == null) {
      sections.addAll(fromTheDump());
    }
    sections.addAll(report.sections());
    sections.add(unchecked());
    if (!known().isEmpty()) {
      return new Report("validate", Status.FOUND, failed(report, replay, first), sections);
    }
    Optional<WrongStep> fault = first.or(() -> rejection(replay));
    Optional<String> unread =
        report.status() == Status.FOUND
            ? fault.flatMap(this::unknownErrorBefore)
            : unread().findFirst();
    if (unread.isPresent()) {
      List<Section> rest = sections.stream().filter(each -> !each.id().equals("warnings")).toList();
      return noVerdict(unread.get(), Stream.ofNullable(replay.noVerdict), rest);
    } else if (report.status() == Status.NOTHING_NEW) {
      String accepted =
          Strings.CS.removeEnd(report.verdict(), ".")
              + " that the logs can show. They show no rows.";
      return new Report("validate", Status.NOTHING_NEW, accepted, sections);
    }
    String lost =
        logs.timeline()
            .lostLineThatWould(isClean, fault.map(wrong -> wrong.line.order()).orElse(replay.steps))
            .map(line -> " A lost line would explain it: " + line + ".")
            .orElse("");
    String error = unknownError().map(text -> " Also, " + text).orElse("");
    return new Report(
        "validate", report.status(), report.verdict() + sentence(first) + lost + error, sections);
  }

  /** The verdict on logs with a failure that the model knows. */
  private String failed(Report report, Replay replay, Optional<WrongStep> first) {
    if (replay.rejection != null) {
      return report.verdict() + " Also, " + failure() + sentence(first);
    }
    return "BROKEN: "
        + failure()
        + Section.mention(warnings(replay))
        + (first.filter(this::isJustTheFailure).isPresent()
            ? " No earlier step that the logs show is wrong."
            : sentence(first))
        + (replay.noVerdict == null ? "" : " Not every step was checked: " + replay.noVerdict);
  }

  private boolean isJustTheFailure(WrongStep wrong) {
    return !wrong.hasItsCall
        && gravest().filter(failure -> failure.place().equals(wrong.place())).isPresent();
  }

  private List<Section> fromTheDump() {
    return gravest()
        .flatMap(
            failure ->
                failure.dump().map(dump -> histories.apply(failure.decision().guard(), dump)))
        .orElse(List.of());
  }

  private Report noVerdict(String cause, Stream<String> others, List<Section> rest) {
    List<String> warnings =
        Stream.concat(others, unread()).filter(other -> !other.equals(cause)).distinct().toList();
    return new Report(
        "validate",
        Status.NO_VERDICT,
        "NO VERDICT: " + cause,
        Stream.concat(Stream.of(Section.warnings(warnings)), rest.stream()).toList());
  }

  /** Whatever in the logs the replay could not use, the most serious first. */
  private Stream<String> unread() {
    return Stream.of(
            logs.errors().unknown().stream().map(Errors.Unknown::toString),
            logs.silence().stream(),
            logs.cutOff().map(place -> place + ": " + ReplayReport.CUT_OFF).stream())
        .flatMap(each -> each);
  }

  private Optional<String> unknownError() {
    return logs.errors().unknown().stream().findFirst().map(Errors.Unknown::toString);
  }

  /** An unknown error before a step. It may have left the node in a state outside the model. */
  private Optional<String> unknownErrorBefore(WrongStep wrong) {
    return logs.errors().unknown().stream()
        .filter(error -> error.place().precedes(wrong.place()))
        .findFirst()
        .map(Errors.Unknown::toString);
  }

  private List<Errors.Known> known() {
    return logs.errors().known();
  }

  /** The first death, or else the first refusal. */
  private Optional<Errors.Known> gravest() {
    return known().stream().min(Comparator.comparing(failure -> !isDeath(failure)));
  }

  private String failure() {
    Errors.Known failure = gravest().orElseThrow();
    return "%s: the node %s %s."
        .formatted(
            failure.place(),
            isDeath(failure) ? "dies of" : "refuses a call because of",
            failure.decision().guard());
  }

  private static boolean isDeath(Errors.Known failure) {
    return failure.decision().outcome() == Outcome.Kind.PANIC;
  }

  private static Optional<WrongStep> rejection(Replay replay) {
    return Optional.ofNullable(replay.rejection)
        .map(each -> new WrongStep(each.step().line(), "", true));
  }

  private Optional<WrongStep> firstWrong(Replay replay) {
    List<WrongStep> wrong = new ArrayList<>();
    replay.breaches.forEach((name, seen) -> wrong.add(breaks(seen, "the obligation " + name)));
    replay.flaws.forEach((flaw, seen) -> wrong.add(breaks(seen, "the promise " + flaw.promise())));
    logs.timeline()
        .unreplayedFailures()
        .forEach(
            step ->
                wrong.add(
                    new WrongStep(
                        RebuiltLog.line(step),
                        step.move().node() + " fails on " + step.decision().guard(),
                        false)));
    int rejected = rejection(replay).map(each -> each.line.order()).orElse(Integer.MAX_VALUE);
    return wrong.stream()
        .filter(each -> each.line.order() < rejected)
        .min(Comparator.comparing(each -> each.line.order()));
  }

  private static String sentence(Optional<WrongStep> first) {
    return first
        .map(each -> " The first wrong step is at " + each.line.place() + ": " + each.what + ".")
        .orElse("");
  }

  private static WrongStep breaks(Replay.Occurrence seen, String what) {
    return new WrongStep(
        seen.step().line(), "'" + RebuiltLog.call(seen.step()) + "' breaks " + what, true);
  }

  private Section failures() {
    return Section.of("failures", "Failures in the logs")
        .notes(
            gravest().stream()
                .map(
                    failure ->
                        "For the shortest histories that end in it: epochal find --guard "
                            + failure.decision().guard())
                .toList())
        .table(
            List.of("Line", "Node", "Failure", "Message"),
            known().stream()
                .limit(MAX_FAILURES)
                .map(
                    failure ->
                        Section.row(
                            failure.place().toString(),
                            logs.nodeAt(failure.place()),
                            failure.decision().toString(),
                            failure.text())));
  }

  private Section unchecked() {
    String recorder = "no setting; a recorder of JSON Lines";
    return Section.of("unchecked", "Not checked")
        .table(
            List.of("What", "What would show it"),
            Stream.concat(
                logs.unchecked().stream()
                    .map(unchecked -> Section.row(unchecked.what(), unchecked.remedy())),
                Stream.of(
                    Section.row("Rows, and each promise and obligation about them", recorder),
                    Section.row("Prunes, holds, ids, busy drops, skipped checkpoints", recorder),
                    Section.row(
                        "That a node stopped at its last line, a leader above all", recorder))));
  }
}
