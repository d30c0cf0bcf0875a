package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import dev.epochal.engines.Judge;
import dev.epochal.engines.StepResult;
import dev.epochal.engines.StepResult.RawFlaw;
import dev.epochal.history.Decision;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.incident.Replay.Occurrence;
import dev.epochal.incident.log.Line;
import dev.epochal.incident.log.Log;
import dev.epochal.incident.log.RecordedStep;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Words the report of {@code validate} on one replay of a log.
 *
 * @param file the name of the log, or of the first log if there are several
 * @param cite how a table refers to a line: by its number, or by its file and number
 */
record ReplayReport(
    Judge judge, Replay replay, LogShrinker shrinker, String file, Function<Line, Object> cite) {
  private static final int MAX_DIFFERENCES = 10;
  private static final int MAX_SCENARIO_CALLS = 1_000;

  /** The report, with these warnings ahead of the replay's own. */
  Report report(List<String> earlierWarnings) {
    Replay.Rejection rejection = replay.rejection;
    String rules = "the spec (" + judge.rules().name() + ")";
    String allowed = rules + " allows " + Words.count(replay.steps, "step");
    List<Section> sections = new ArrayList<>();
    Status status = Status.FOUND;
    String verdict;
    if (rejection != null) {
      Line line = rejection.step().line();
      verdict = "REJECTED: " + line + ": " + rules + " does not allow this step.";
      sections.add(rejected(rejection));
    } else if (replay.noVerdict != null) {
      status = Status.NO_VERDICT;
      verdict = "NO VERDICT: " + replay.noVerdict;
    } else if (replay.steps == 0) {
      throw BadInput.at(file, 1, "the log has no whole step");
    } else if (replay.isClean() && replay.cutOffLine > 0) {
      status = Status.NO_VERDICT;
      verdict = "NO VERDICT: " + file + ":" + replay.cutOffLine + ": " + Log.CUT_OFF;
    } else if (replay.isClean()) {
      status = Status.NOTHING_NEW;
      verdict = "ACCEPTED: " + allowed + ", which keep every promise and obligation.";
    } else {
      long promises = replay.flaws.keySet().stream().map(RawFlaw::promise).distinct().count();
      verdict =
          "BROKEN: %s, but they break %s and %s."
              .formatted(
                  allowed,
                  Words.count(promises, "promise"),
                  Words.count(replay.breaches.size(), "obligation"));
    }
    List<String> warnings = new ArrayList<>(earlierWarnings);
    if (replay.cutOffLine > 0 && !replay.isClean()) {
      warnings.add("Line " + replay.cutOffLine + ", the last, is cut off and was not checked.");
    }
    if (!replay.ignored.isEmpty()) {
      warnings.add("Fields that were ignored: " + String.join(", ", replay.ignored));
    }
    sections.addAll(List.of(promises(), obligations(), Section.warnings(warnings), checked()));
    return new Report("validate", status, verdict + Section.mention(warnings), sections);
  }

  private Section rejected(Replay.Rejection rejection) {
    RecordedStep step = rejection.step();
    StepResult result = rejection.result();
    Section section = Section.ofFailures("rejected", "Line " + cite.apply(step.line()));
    List<String> notes = new ArrayList<>();
    notes.add("The log has: " + CallSyntax.print(step.move()) + " -> " + step.result());
    if (result == null) {
      notes.add("The spec allows only open or close there, because the node is closed.");
      return section.notes(notes);
    }
    Decision decision = result.decision();
    String why = decision.guard().isEmpty() ? " (no guard fires)" : " (the deciding guard)";
    notes.add("The spec allows only: " + decision + why);
    List<StateComparison.Difference> differences = rejection.differences();
    differences.stream().limit(MAX_DIFFERENCES).map(ReplayReport::spell).forEach(notes::add);
    if (differences.size() > MAX_DIFFERENCES) {
      notes.add("In all, " + Words.count(differences.size(), "field") + " differ.");
    }
    List<String> explanation =
        List.of(
            "Shrunk from " + step.line() + ". The outcomes are the spec's.",
            differences.isEmpty() ? notes.get(0) : spell(differences.get(0)));
    section =
        withScenario(
            section.notes(notes), "rejected", explanation, shrinker.shrink(rejection, result));
    return differences.isEmpty()
        ? section
        : section.withStories(story -> story.expecting(differences.get(0).table()));
  }

  private static String spell(StateComparison.Difference d) {
    return "%s: the spec has %s, the log has %s"
        .formatted(d.field(), Words.printable(d.spec(), 200), Words.printable(d.log(), 200));
  }

  private Section promises() {
    List<Map.Entry<RawFlaw, Occurrence>> flaws = new ArrayList<>(replay.flaws.entrySet());
    flaws.sort(Comparator.comparing(seen -> seen.getValue().step().order()));
    List<List<Object>> rows = new ArrayList<>();
    for (Map.Entry<RawFlaw, Occurrence> seen : flaws) {
      Flaw flaw = flaw(seen);
      rows.add(row(seen.getValue(), seen.getKey().promise(), flaw.harm().words(), flaw.sentence()));
    }
    Section section =
        Section.ofFailures("promises", "Broken promises")
            .table(List.of("First line", "Steps", "Promise", "Harm", "What"), rows.stream());
    if (flaws.isEmpty()) {
      return section;
    }
    Map.Entry<RawFlaw, Occurrence> worst =
        Collections.max(flaws, Comparator.comparing(seen -> flaw(seen).harm()));
    Line line = worst.getValue().step().line();
    List<String> explanation =
        List.of("Shrunk from " + line + ".", "There: " + flaw(worst).sentence());
    List<Move> moves = shrinker.shrink(worst.getKey(), worst.getValue());
    return withScenario(section, worst.getKey().promise(), explanation, moves);
  }

  private Flaw flaw(Map.Entry<RawFlaw, Occurrence> seen) {
    return judge.describe(seen.getValue().step().move(), seen.getValue().result(), seen.getKey());
  }

  private Section obligations() {
    return Section.of("obligations", "Broken obligations")
        .table(
            List.of("First line", "Steps", "Obligation", "A careful client"),
            replay.breaches.entrySet().stream()
                .map(seen -> row(seen.getValue(), seen.getKey(), duty(seen.getKey()))));
  }

  private String duty(String obligation) {
    return requireNonNull(judge.catalog().obligations().get(obligation)).says();
  }

  private List<Object> row(Occurrence first, String... cells) {
    List<Object> row = new ArrayList<>(List.of(cite.apply(first.step().line()), first.times()));
    row.addAll(List.of(cells));
    return row;
  }

  private Section checked() {
    List<Object> counts =
        Section.row(replay.steps, replay.stepsWithState, replay.nodes.size(), replay.tables.size());
    return Section.of("checked", "Checked")
        .table(List.of("Steps", "With state", "Nodes", "Tables"), Stream.of(counts));
  }

  private Section withScenario(
      Section section, String name, List<String> explanation, List<Move> moves) {
    if (moves.isEmpty()) {
      return section;
    } else if (moves.size() > MAX_SCENARIO_CALLS) {
      List<String> notes = new ArrayList<>(section.notes());
      String left = Words.count(moves.size(), "call");
      notes.add("No scenario was saved: " + left + " were left after shrinking.");
      return section.notes(notes);
    }
    String stem = file.replaceAll("(?s).*/|\\.[^./]*$", "");
    Trace trace = judge.trace(new History(moves, replay.mode));
    return section.stories(
        Stream.of(Story.of(stem + "." + name, explanation, trace, judge.rules())));
  }
}
