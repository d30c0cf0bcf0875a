package dev.epochal.maintain.mutate;

import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.maintain.mutate.MutantResult.CaughtBy;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.search.Explorer;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words the report of {@code mutate}. */
record MutationReport(Judge judge, List<Explorer.Result> unmutated) {
  Report of(List<MutantResult> results, boolean all) {
    List<String> promises = List.copyOf(judge.catalog().promises().keySet());
    List<String> unbroken =
        promises.stream().filter(promise -> all && breaking(results, promise).isEmpty()).toList();
    String counts =
        Stream.of(CaughtBy.values())
            .filter(caught -> count(results, caught) > 0)
            .map(caught -> caught.words + ": " + count(results, caught))
            .collect(
                joining("; ", "What catches " + Words.count(results.size(), "mutant") + "? ", "."));
    List<Section> sections =
        List.of(
            Section.of("promises", "Promises")
                .table(
                    List.of("promise", "mutants that break it", "such as"),
                    promises.stream().map(promise -> row(promise, breaking(results, promise)))),
            Section.of("unneeded", "Guards that no promise needs, in these scopes")
                .table(
                    List.of("guard", "fires in"),
                    results.stream()
                        .filter(result -> !result.guard().isEmpty())
                        .filter(
                            result ->
                                List.of(CaughtBy.CONFORMANCE, CaughtBy.NOTHING)
                                    .contains(result.caught()))
                        .map(
                            result ->
                                Section.row(
                                    result.guard(),
                                    result.where().isEmpty() ? "no scope" : result.where()))),
            Section.of("mutants", "Mutants")
                .table(
                    List.of("mutant", "caught by", "scope", "client", "worst harm"),
                    results.stream().map(this::row)),
            Verification.explored(unmutated));
    if (!unbroken.isEmpty()) {
      String verdict = "FAILED: no mutant breaks " + String.join(", ", unbroken) + ". ";
      return new Report("mutate", Status.FOUND, verdict + counts, sections);
    } else if (count(results, CaughtBy.UNDECIDED) > 0) {
      return new Report("mutate", Status.NO_VERDICT, "NO VERDICT on some. " + counts, sections);
    }
    String verdict = all ? "PASSED: some mutant breaks each promise. " : "";
    return new Report("mutate", Status.NOTHING_NEW, verdict + counts, sections);
  }

  private static List<Object> row(String promise, List<MutantResult> breaking) {
    return Section.row(
        promise, breaking.size(), breaking.isEmpty() ? "" : breaking.get(0).mutant());
  }

  private List<Object> row(MutantResult result) {
    Harm harm =
        Harm.worst(
            result.findings().stream().map(finding -> judge.catalog().flaw(finding.kind()).harm()));
    return Section.row(
        result.mutant(),
        result.describe(),
        result.where(),
        client(result).orElse(""),
        result.findings().isEmpty() ? "" : harm.words());
  }

  private Optional<String> client(MutantResult result) {
    return unmutated.stream()
        .map(Explorer.Result::scope)
        .filter(scope -> scope.name().equals(result.where()))
        .flatMap(
            scope ->
                result.findings().stream().sorted().map(finding -> finding.client(scope.mode())))
        .findFirst();
  }

  private static List<MutantResult> breaking(List<MutantResult> results, String promise) {
    return results.stream().filter(result -> result.promises().contains(promise)).toList();
  }

  private static long count(List<MutantResult> results, CaughtBy caught) {
    return results.stream().filter(result -> result.caught() == caught).count();
  }
}
