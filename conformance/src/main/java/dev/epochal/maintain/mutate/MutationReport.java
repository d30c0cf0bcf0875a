package dev.epochal.maintain.mutate;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.maintain.mutate.MutantResult.CaughtBy;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Words the report of {@code mutate}. */
record MutationReport(Judge judge, List<Explorer.Result> unmutated, List<MutantResult> results) {
  Report report(boolean all) {
    List<String> unbroken = new ArrayList<>();
    List<List<Object>> promises = new ArrayList<>();
    for (String promise : judge.catalog().promises().keySet()) {
      List<MutantResult> breaking =
          results.stream().filter(result -> result.promises().contains(promise)).toList();
      String example = breaking.isEmpty() ? "" : breaking.get(0).mutant();
      promises.add(Section.row(promise, breaking.size(), example));
      if (all && breaking.isEmpty()) {
        unbroken.add(promise);
      }
    }
    Map<CaughtBy, Integer> caught = new EnumMap<>(CaughtBy.class);
    results.forEach(result -> caught.merge(result.caught(), 1, Integer::sum));
    StringJoiner counts =
        new StringJoiner("; ", "What catches " + Words.count(results.size(), "mutant") + "? ", ".");
    caught.forEach((by, count) -> counts.add(by.words + ": " + count));
    List<Section> sections =
        List.of(
            Section.of("promises", "Promises")
                .table(List.of("promise", "mutants that break it", "such as"), promises.stream()),
            Section.of("unneeded", "Guards that no promise needs, in these scopes")
                .table(List.of("guard", "fires in"), unneededGuards()),
            Section.of("mutants", "Mutants")
                .table(
                    List.of("mutant", "caught by", "scope", "client", "worst harm"),
                    results.stream().map(this::row)),
            Verification.explored(unmutated));
    if (!unbroken.isEmpty()) {
      String verdict = "FAILED: no mutant breaks " + String.join(", ", unbroken) + ". ";
      return new Report("mutate", Status.FOUND, verdict + counts, sections);
    } else if (caught.containsKey(CaughtBy.UNDECIDED)) {
      return new Report("mutate", Status.NO_VERDICT, "NO VERDICT on some. " + counts, sections);
    }
    String verdict = all ? "PASSED: some mutant breaks each promise. " : "";
    return new Report("mutate", Status.NOTHING_NEW, verdict + counts, sections);
  }

  private Stream<List<Object>> unneededGuards() {
    return results.stream()
        .filter(each -> !each.guard().isEmpty())
        .filter(each -> each.caught() == CaughtBy.CONFORMANCE || each.caught() == CaughtBy.NOTHING)
        .map(each -> Section.row(each.guard(), each.where().isEmpty() ? "no scope" : each.where()));
  }

  private List<Object> row(MutantResult result) {
    List<Finding> findings = result.findings();
    String client = "";
    String harm = "";
    for (Explorer.Result base : unmutated) {
      if (!findings.isEmpty() && base.scope().name().equals(result.where())) {
        client = Collections.min(findings).client(base.scope().mode());
        harm =
            Harm.worst(findings.stream().map(each -> judge.catalog().flaw(each.kind()).harm()))
                .words();
      }
    }
    return Section.row(result.mutant(), result.describe(), result.where(), client, harm);
  }
}
