package dev.epochal.maintain.mutate;

import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.maintain.mutate.Fate.Catch;
import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import dev.epochal.support.Parallel;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tries mutants of the judge's spec on some scopes, and reports what catches each. */
public record Mutation(Explorer explorer, Judge judge, List<Scope> scopes) {
  /** If {@code all} the mutants are given, each promise must be broken by one. */
  public Report run(List<Mutant> mutants, boolean all, Consumer<String> progress) {
    List<Explorer.Result> unmutated = explorer.cachedOrSearch(judge.rules(), scopes);
    Explorer quiet = new Explorer(explorer.cache(), explorer.limits(), Progress.SILENT);
    Fates kept = new Fates(explorer.cache(), judge.rules(), scopes);
    Function<Mutant, Fate> trying =
        mutant -> new Trial(mutant, judge.rules().spec(), quiet).against(unmutated);
    AtomicInteger done = new AtomicInteger();
    List<Fate> fates =
        Parallel.map(
            mutants,
            mutant -> {
              Fate fate = kept.recall(mutant, trying);
              progress.accept(
                  "%d of %d, %s: %s"
                      .formatted(
                          done.incrementAndGet(), mutants.size(), mutant.name(), caughtBy(fate)));
              return fate;
            });
    return report(fates, all, unmutated);
  }

  private Report report(List<Fate> fates, boolean all, List<Explorer.Result> unmutated) {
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
                        .filter(fate -> !fate.mutant().guard().isEmpty())
                        .filter(
                            fate ->
                                List.of(Catch.CONFORMANCE, Catch.NOTHING).contains(fate.caught()))
                        .map(
                            fate ->
                                Section.row(
                                    fate.mutant().guard(),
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
        promise, breaking.size(), breaking.isEmpty() ? "" : breaking.get(0).mutant().name());
  }

  private List<Object> row(Fate fate) {
    Harm harm =
        Harm.worst(
            fate.findings().stream().map(finding -> judge.catalog().flaw(finding.kind()).harm()));
    return Section.row(
        fate.mutant().name(),
        caughtBy(fate),
        fate.where(),
        client(fate).orElse(""),
        fate.findings().isEmpty() ? "" : harm.words());
  }

  private Optional<String> client(Fate fate) {
    return scopes.stream()
        .filter(scope -> scope.name().equals(fate.where()))
        .flatMap(
            scope -> fate.findings().stream().sorted().map(finding -> finding.client(scope.mode())))
        .findFirst();
  }

  private static String caughtBy(Fate fate) {
    return fate.caught() == Catch.PROMISE
        ? String.join(", ", fate.promises())
        : fate.caught().words;
  }

  private static List<Fate> breaking(List<Fate> fates, String promise) {
    return fates.stream().filter(fate -> fate.promises().contains(promise)).toList();
  }

  private static long count(List<Fate> fates, Catch caught) {
    return fates.stream().filter(fate -> fate.caught() == caught).count();
  }
}
