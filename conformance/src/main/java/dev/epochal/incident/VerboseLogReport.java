package dev.epochal.incident;

import dev.epochal.incident.log.RecordedStep;
import dev.epochal.incident.verbose.Errors;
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
import org.jspecify.annotations.Nullable;

/**
 * Words the report of {@code validate} on WiredTiger's own logs. It combines what the spec says of
 * their steps with the errors that they contain.
 *
 * @param histories finds histories that end in a guard and a dump. It is asked when a node died and
 *     no logged step shows why
 */
record VerboseLogReport(VerboseLog logs, BiFunction<String, QueueDump, List<Section>> histories) {
  /** A step that breaks something. If its call is not in the logs, only its failure is known. */
  private record WrongStep(RecordedStep step, String what, boolean hasItsCall) {
    String sentence() {
      return " The first wrong step is at " + step.line() + ": " + what + ".";
    }
  }

  /** The report on logs whose steps cannot be followed. A known failure in them still counts. */
  Report withoutHistory(String obstacle) {
    Errors.Known failure = logs.errors().gravest();
    if (failure == null) {
      return noVerdict(logs.errors().unknown().findFirst().orElse(obstacle), obstacle, List.of());
    }
    List<Section> sections = new ArrayList<>(List.of(logs.failures()));
    sections.addAll(fromTheDump(failure));
    // If a node logs no steps at all, that is the more useful reason to give.
    Stream<String> why = Stream.of(logs.silence().orElse(obstacle));
    sections.add(Section.warnings(Stream.concat(why, logs.unread()).distinct().toList()));
    String verdict = "BROKEN: " + failure + " The logs do not show the steps that led there.";
    return new Report("validate", Status.FOUND, verdict, sections);
  }

  /** The doubts that a reader should know of before trusting a report of something wrong. */
  List<String> warnings(Replay replay) {
    List<String> warnings = new ArrayList<>();
    if (!replay.isClean() || logs.errors().gravest() != null) {
      logs.unread().forEach(warnings::add);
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
    List<Section> sections = new ArrayList<>(report.sections());
    sections.add(logs.unchecked());
    Errors.Known failure = logs.errors().gravest();
    if (failure != null) {
      return failed(failure, report, replay, sections);
    }
    Optional<WrongStep> first = firstWrong(replay);
    Optional<RecordedStep> fault =
        first
            .map(WrongStep::step)
            .or(() -> Optional.ofNullable(replay.rejection).map(Replay.Rejection::step));
    Optional<String> unread =
        report.status() == Status.FOUND
            ? fault.flatMap(step -> logs.errors().unknownBefore(step.line()))
            : logs.unread().findFirst();
    if (unread.isPresent()) {
      sections.removeIf(section -> section.id().equals("warnings"));
      return noVerdict(unread.get(), replay.noVerdict, sections);
    }
    String verdict = report.verdict();
    if (report.status() == Status.NOTHING_NEW) {
      verdict = Strings.CS.removeEnd(verdict, ".") + " that the logs can show. They show no rows.";
    } else {
      int near = fault.map(RecordedStep::order).orElse(replay.steps);
      verdict += first.map(WrongStep::sentence).orElse("");
      verdict += logs.timeline().lostLineThatWould(isClean, near).orElse("");
      verdict += logs.errors().unknown().findFirst().map(error -> " Also, " + error).orElse("");
    }
    return new Report("validate", report.status(), verdict, sections);
  }

  /** The report on logs with a failure that the model knows. */
  private Report failed(Errors.Known failure, Report report, Replay replay, List<Section> rest) {
    List<Section> sections = new ArrayList<>(List.of(logs.failures()));
    WrongStep first = firstWrong(replay).orElse(null);
    String blame = first == null ? "" : first.sentence();
    String verdict;
    if (replay.rejection != null) {
      verdict = report.verdict() + " Also, " + failure + blame;
    } else {
      boolean isJustTheFailure =
          first != null && !first.hasItsCall && first.step.line().equals(failure.place());
      if (first == null || isJustTheFailure) {
        sections.addAll(fromTheDump(failure));
      }
      verdict = "BROKEN: " + failure + Section.mention(warnings(replay));
      verdict += isJustTheFailure ? " No earlier step that the logs show is wrong." : blame;
      verdict += replay.noVerdict == null ? "" : " Not every step was checked: " + replay.noVerdict;
    }
    sections.addAll(rest);
    return new Report("validate", Status.FOUND, verdict, sections);
  }

  private List<Section> fromTheDump(Errors.Known failure) {
    return QueueDump.in(String.join("\n", failure.dumpLines()))
        .map(dump -> histories.apply(failure.decision().guard(), dump))
        .orElse(List.of());
  }

  private Report noVerdict(String cause, @Nullable String otherCause, List<Section> rest) {
    Stream<String> all = Stream.concat(Stream.ofNullable(otherCause), logs.unread());
    List<Section> sections = new ArrayList<>(rest);
    sections.add(0, Section.warnings(all.filter(each -> !each.equals(cause)).distinct().toList()));
    return new Report("validate", Status.NO_VERDICT, "NO VERDICT: " + cause, sections);
  }

  private Optional<WrongStep> firstWrong(Replay replay) {
    List<WrongStep> wrong = new ArrayList<>();
    replay.breaches.forEach((name, seen) -> wrong.add(breaks(seen, "the obligation " + name)));
    replay.flaws.forEach((flaw, seen) -> wrong.add(breaks(seen, "the promise " + flaw.promise())));
    for (RecordedStep step : logs.timeline().unreplayedFailures()) {
      wrong.add(new WrongStep(step, step.move().node() + " fails on " + step.guard(), false));
    }
    int rejected = replay.rejection == null ? Integer.MAX_VALUE : replay.rejection.step().order();
    return wrong.stream()
        .filter(each -> each.step.order() < rejected)
        .min(Comparator.comparing(each -> each.step.order()));
  }

  private static WrongStep breaks(Replay.Occurrence seen, String what) {
    return new WrongStep(seen.step(), "'" + seen.step().call() + "' breaks " + what, true);
  }
}
