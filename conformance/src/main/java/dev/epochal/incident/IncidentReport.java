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
 * The verdict on WiredTiger's own logs: the spec's on their steps, weighed with their errors.
 *
 * @param histories those that end in a guard and a dump, for a death whose cause no step shows
 */
record IncidentReport(VerboseLog logs, BiFunction<String, QueueDump, List<Section>> histories) {
  private static final int MAX_FAILURES = 20;

  /** A wrong step. If its call is not in the logs, only its failure is known. */
  private record Wrong(Line line, String what, boolean hasItsCall) {
    Place place() {
      return new Place(line.file(), line.number());
    }
  }

  /** For logs whose steps cannot be followed. A failure that the model knows stands even so. */
  Report withoutHistory(String obstacle) {
    if (known().isEmpty()) {
      return noVerdict(unknownError().orElse(obstacle), Stream.of(obstacle), List.of());
    }
    List<Section> sections = new ArrayList<>(List.of(failures()));
    sections.addAll(fromTheDump());
    // Of a node that logs no steps, it is no news that they cannot be followed.
    Stream<String> why = Stream.of(logs.silence().orElse(obstacle));
    sections.add(Section.warnings(Stream.concat(why, unread()).distinct().toList()));
    return new Report(
        "validate",
        Status.FOUND,
        "BROKEN: " + failure() + " The logs do not show the steps that led there.",
        sections);
  }

  /** What a reader should know before trusting a report that finds fault. */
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
   * The spec's report, with the first wrong step in its verdict, and with what was not checked.
   *
   * @param isClean whether the spec would find no fault with another history
   */
  Report of(Report report, Replay replay, Predicate<Timeline> isClean) {
    List<Section> sections = new ArrayList<>(List.of(failures()));
    Optional<Wrong> first = firstWrong(replay);
    if (first.filter(wrong -> !isJustTheFailure(wrong)).isEmpty() && replay.rejection == null) {
      sections.addAll(fromTheDump());
    }
    sections.addAll(report.sections());
    sections.add(unchecked());
    if (!known().isEmpty()) {
      return new Report("validate", Status.FOUND, failed(report, replay, first), sections);
    }
    Optional<Wrong> fault = first.or(() -> rejection(replay));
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
  private String failed(Report report, Replay replay, Optional<Wrong> first) {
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

  private boolean isJustTheFailure(Wrong wrong) {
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

  /** Each thing in the logs that the replay takes no account of, the gravest first. */
  private Stream<String> unread() {
    return Stream.of(
            logs.errors().unknown().stream().map(Errors.Unknown::toString),
            logs.silence().stream(),
            logs.cutOff().map(place -> place + ": " + Validation.CUT_OFF).stream())
        .flatMap(each -> each);
  }

  private Optional<String> unknownError() {
    return logs.errors().unknown().stream().findFirst().map(Errors.Unknown::toString);
  }

  /** After such an error, the node may be in a state that the model does not have. */
  private Optional<String> unknownErrorBefore(Wrong wrong) {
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

  private static Optional<Wrong> rejection(Replay replay) {
    return Optional.ofNullable(replay.rejection)
        .map(each -> new Wrong(each.step().line(), "", true));
  }

  private Optional<Wrong> firstWrong(Replay replay) {
    List<Wrong> wrong = new ArrayList<>();
    replay.breaches.forEach((name, seen) -> wrong.add(breaks(seen, "the obligation " + name)));
    replay.flaws.forEach((flaw, seen) -> wrong.add(breaks(seen, "the promise " + flaw.promise())));
    logs.timeline()
        .unreplayedFailures()
        .forEach(
            step ->
                wrong.add(
                    new Wrong(
                        RebuiltLog.line(step),
                        step.move().node() + " fails on " + step.decision().guard(),
                        false)));
    int rejected = rejection(replay).map(each -> each.line.order()).orElse(Integer.MAX_VALUE);
    return wrong.stream()
        .filter(each -> each.line.order() < rejected)
        .min(Comparator.comparing(each -> each.line.order()));
  }

  private static String sentence(Optional<Wrong> first) {
    return first
        .map(each -> " The first wrong step is at " + each.line.place() + ": " + each.what + ".")
        .orElse("");
  }

  private static Wrong breaks(Replay.Sighting seen, String what) {
    return new Wrong(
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
