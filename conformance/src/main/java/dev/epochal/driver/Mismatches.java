package dev.epochal.driver;

import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.engines.Mismatch;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.model.Scope;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.run.EngineUnderTest.Diagnosis;
import dev.epochal.support.Words;
import dev.epochal.verify.ConformanceCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Groups a driver's mismatches by cause, and reports the known causes separately. */
final class Mismatches {
  private static final int HISTORIES_SHOWN = 10;

  /** How many steps differed for one cause, with the shortest mismatch and its scope. */
  private record Group(Diagnosis diagnosis, long steps, Scope scope, Mismatch shortest) {
    int length() {
      return shortest.calls().size();
    }

    Group plus(Group other) {
      Group shorter = other.length() < length() ? other : this;
      return new Group(diagnosis, steps + other.steps, shorter.scope, shorter.shortest);
    }
  }

  /** The scopes that have a mismatch whose cause is not known. */
  final Set<Scope> failedScopes = new HashSet<>();

  private final Map<Diagnosis, Group> groups = new LinkedHashMap<>();

  void add(Diagnosis diagnosis, Scope scope, Mismatch mismatch) {
    groups.merge(diagnosis, new Group(diagnosis, 1, scope, mismatch), Group::plus);
    if (!diagnosis.isKnown()) {
      failedScopes.add(scope);
    }
  }

  Section unexplained(Judge judge, String options) {
    List<List<Object>> rows = new ArrayList<>();
    List<Story> stories = new ArrayList<>();
    for (Group group : shortestFirst(false)) {
      rows.add(
          Section.row(group.diagnosis.cause(), group.steps, Words.count(group.length(), "call")));
      if (rows.size() <= HISTORIES_SHOWN) {
        Story story = ConformanceCheck.story(group.scope, group.shortest, judge);
        String name = story.name() + (rows.size() == 1 ? "" : "-" + rows.size());
        stories.add(Story.of(name, story.explanation(), story.trace(), story.rules()));
      }
    }
    return Section.ofFailures("mismatches", "Mismatches")
        .table(List.of("cause", "steps", "shortest history"), rows.stream())
        .stories(stories.stream().map(story -> story.replayedWith(options)));
  }

  Section explained() {
    List<String> notes = new ArrayList<>();
    for (Group group : shortestFirst(true)) {
      String steps = Words.count(group.steps, "step");
      notes.add(group.diagnosis.cause() + ", in " + steps + ". " + group.diagnosis.reason());
    }
    return Section.of("known", "Known differences").notes(notes);
  }

  private List<Group> shortestFirst(boolean known) {
    return groups.values().stream()
        .filter(group -> group.diagnosis.isKnown() == known)
        .sorted(Comparator.comparing(Group::length))
        .toList();
  }

  /** Describes a mismatch without table names and numbers, so that similar ones get one cause. */
  static String cause(Move move, Observation spec, List<Fields.Difference> differences) {
    String role = spec.node() == null ? "" : " (" + Words.lower(spec.node().role().name()) + ")";
    // A difference in the outcome comes first. Those in the state follow from it, and are left out.
    Fields.Difference first = differences.get(0);
    String what =
        first.field().equals("outcome")
            ? first.right() + " in place of " + spec.result()
            : fields(differences);
    return move.op() + role + ": " + what;
  }

  /** Lists the fields that differ, except for those inside a record that only one side has. */
  private static String fields(List<Fields.Difference> differences) {
    List<String> lone =
        differences.stream()
            .filter(each -> List.of(each.left(), each.right()).contains(Fields.ABSENT))
            .map(each -> each.field() + ".")
            .toList();
    return differences.stream()
        .filter(each -> lone.stream().noneMatch(each.field()::startsWith))
        .map(each -> adjective(each) + " " + each.field().replaceAll("(?s)\\[.*\\]", ""))
        .distinct()
        .sorted()
        .collect(joining(", "));
  }

  private static String adjective(Fields.Difference difference) {
    if (difference.left().equals(Fields.ABSENT)) {
      return "extra";
    }
    return difference.right().equals(Fields.ABSENT) ? "missing" : "other";
  }
}
