package dev.epochal.maintain.mutate;

import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.maintain.mutate.Fate.Catch;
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
  Report of(List<Fate> fates, boolean all) {
    List<String> promises = List.copyOf(judge.catalog().promises().keySet());
    List<String> unbroken =
        promises.stream().filter(promise -> all && breaking(fates, promise).isEmpty()).toList();
    String counts =
        Stream.of(Catch.values())
            .filter(caught -> count(fates, caught) > 0)
            .map(caught -> caught.words + ": " + count(fates, caught))
            .collect(
                joining("; ", "What catches " + Words.count(fates.size(), "mutant") + "? ", "."));
    List<Section> sections =
        List.of(
            Section.of("promises", "Promises")
                .table(
                    List.of("promise", "mutants that break it", "such as"),
                    promises.stream().map(promise -> row(promise, breaking(fates, promise)))),
            Section.of("unneeded", "Guards that no promise needs, in these scopes")
                .table(
                    List.of("guard", "fires in"),
                    fates.stream()
                        .filter(fate -> !fate.guard().isEmpty())
                        .filter(
                            fate ->
                                List.of(Catch.CONFORMANCE, Catch.NOTHING).contains(fate.caught()))
                        .map(
                            fate ->
                                Section.row(
                                    fate.guard(),
                                    fate.where().isEmpty() ? "no scope" : fate.where()))),
            Section.of("mutants", "Mutants")
                .table(
                    List.of("mutant", "caught by", "scope", "client", "worst harm"),
                    fates.stream().map(this::row)),
            Verification.explored(unmutated));
    if (!unbroken.isEmpty()) {
      String verdict = "FAILED: no mutant breaks " + String.join(", ", unbroken) + ". ";
      return new Report("mutate", Status.FOUND, verdict + counts, sections);
    } else if (count(fates, Catch.UNDECIDED) > 0) {
      return new Report("mutate", Status.NO_VERDICT, "NO VERDICT on some. " + counts, sections);
    }
    String verdict = all ? "PASSED: some mutant breaks each promise. " : "";
    return new Report("mutate", Status.NOTHING_NEW, verdict + counts, sections);
  }

  private static List<Object> row(String promise, List<Fate> breaking) {
    return Section.row(
        promise, breaking.size(), breaking.isEmpty() ? "" : breaking.get(0).mutant());
  }

  private List<Object> row(Fate fate) {
    Harm harm =
        Harm.worst(
            fate.findings().stream().map(finding -> judge.catalog().flaw(finding.kind()).harm()));
    return Section.row(
        fate.mutant(),
        fate.describe(),
        fate.where(),
        client(fate).orElse(""),
        fate.findings().isEmpty() ? "" : harm.words());
  }

  private Optional<String> client(Fate fate) {
    return unmutated.stream()
        .map(Explorer.Result::scope)
        .filter(scope -> scope.name().equals(fate.where()))
        .flatMap(
            scope -> fate.findings().stream().sorted().map(finding -> finding.client(scope.mode())))
        .findFirst();
  }

  private static List<Fate> breaking(List<Fate> fates, String promise) {
    return fates.stream().filter(fate -> fate.promises().contains(promise)).toList();
  }

  private static long count(List<Fate> fates, Catch caught) {
    return fates.stream().filter(fate -> fate.caught() == caught).count();
  }
}
