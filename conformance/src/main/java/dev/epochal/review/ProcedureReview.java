package dev.epochal.review;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.history.Mode;
import dev.epochal.model.Procedure;
import dev.epochal.model.Scope;
import dev.epochal.report.Judgement;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.support.BadInput;
import dev.epochal.support.Parallel;
import dev.epochal.support.Watchdog;
import dev.epochal.support.Words;
import dev.epochal.verify.LostWork;
import dev.epochal.verify.Untested;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a procedure fixes, breaks and leaves, against the client that does not follow it. */
public final class ProcedureReview {
  /** Worst first. */
  private enum Fate {
    BREAKS(Judgement.Standing.BAD),
    /** In a mode that the procedure is meant to make safe. */
    LEAVES(Judgement.Standing.BAD),
    FIXES(Judgement.Standing.GOOD),
    KEEPS(Judgement.Standing.OPEN);

    final Judgement.Standing standing;

    Fate(Judgement.Standing standing) {
      this.standing = standing;
    }
  }

  private record Row(Fate fate, Counterexample found, Harm harm) {}

  private final Judge usual;
  private final Judge judge;
  private final Procedure procedure;
  private final List<String> without;
  private final List<Explorer.Result> results;
  private final List<Row> rows = new ArrayList<>();
  private final LostWork lostWork;
  private final Untested untested;
  private final List<Mode> simulated;

  /** With {@code beyond}, it also simulates, and checks liveness in each mode to be made safe. */
  public ProcedureReview(
      Explorer explorer,
      Judge usual,
      Judge judge,
      List<Scope> chosen,
      List<String> without,
      boolean beyond) {
    this.usual = usual;
    this.judge = judge;
    this.without = without;
    procedure = judge.rules().procedure().orElseThrow();
    Set<Mode> safe = procedure.makesSafe();
    List<Scope> scopes =
        chosen.stream()
            .filter(scope -> !scope.isWild() && !scope.isUnbounded())
            .filter(scope -> safe.isEmpty() || safe.contains(scope.mode()))
            .toList();
    if (scopes.isEmpty()) {
      throw new BadInput(
          "none of these scopes has a client that " + procedure.name() + " is about");
    }
    List<Mode> modes = scopes.stream().map(Scope::mode).distinct().sorted().toList();
    ProcedureSearch search = new ProcedureSearch(explorer, judge, without);
    Stream<Scope> further =
        modes.stream()
            .filter(
                mode ->
                    beyond
                        && scopes.stream()
                            .noneMatch(scope -> scope.mode() == mode && scope.checksLiveness()))
            .filter(safe::contains)
            .flatMap(search::furtherIn);
    List<Explorer.Result> before = explorer.cachedOrSearch(usual.rules(), scopes);
    results = search.inScopes(Stream.concat(scopes.stream(), further).toList());
    lostWork = LostWork.between(before, results);
    SortedMap<Counterexample.Key, Counterexample> known = Counterexample.shortest(findings(before));
    List<Counterexample> found = findings(results).collect(toCollection(ArrayList::new));
    boolean fails =
        found.stream()
            .anyMatch(each -> row(each, known.keySet()).fate.standing == Judgement.Standing.BAD);
    simulated = beyond && !fails ? modes : List.of();
    Set<String> taken = ConcurrentHashMap.newKeySet();
    taken.addAll(Untested.takenIn(results));
    Parallel.map(simulated, mode -> Watchdog.stage(() -> search.simulated(mode, taken::addAll)))
        .forEach(found::addAll);
    untested = new Untested(judge, taken);
    Stream.concat(
            found.stream().map(each -> row(each, known.keySet())),
            known.values().stream()
                .filter(each -> found.stream().noneMatch(own -> own.key().equals(each.key())))
                .map(each -> new Row(Fate.FIXES, each, each.harm(usual))))
        .sorted(
            comparing(Row::fate)
                .thenComparing(Row::harm, Comparator.reverseOrder())
                .thenComparing(Row::found, Counterexample.SHORTEST_FIRST))
        .filter(row -> rows.stream().noneMatch(kept -> kept.found.key().equals(row.found.key())))
        .forEachOrdered(rows::add);
  }

  public Report report() {
    Optional<Row> worst =
        rows.stream().findFirst().filter(row -> row.fate.standing == Judgement.Standing.BAD);
    String name =
        procedure.name() + (without.isEmpty() ? "" : " without " + String.join(", ", without));
    Optional<String> noVerdict = lostWork.essential().or(untested::sizeInDoubt);
    return new Report(
        "review",
        worst.isPresent()
            ? Status.FOUND
            : noVerdict.isPresent() ? Status.NO_VERDICT : Status.NOTHING_NEW,
        worst
            .map(
                row ->
                    row.fate == Fate.BREAKS
                        ? "WORSE: %s brings %s.".formatted(name, told(row))
                        : "UNSAFE: %s leaves %s.".formatted(name, told(row)))
            .or(() -> noVerdict.map(why -> "NO VERDICT with %s: %s.".formatted(name, why)))
            .orElseGet(() -> goodVerdict(name)),
        List.of(
            Section.cautions(cautions(worst.isPresent())),
            Section.of("worst", "The worst harm, in its shortest history")
                .stories(worst.stream().map(row -> Story.of(row.found, judge))),
            Section.of("procedure", "What the client does otherwise").notes(steps()),
            Section.of("findings", "Findings")
                .table(
                    List.of("change", "mode", "harm", "finding"),
                    rows.stream()
                        .map(
                            row ->
                                Section.row(
                                    new Judgement(Words.lower(row.fate.name()), row.fate.standing),
                                    row.found.mode().word(),
                                    row.harm.words(),
                                    row.found.finding().what()))),
            Section.of("searched", "Searched").notes(List.of(searched())),
            Verification.explored(results).shown(Section.Showing.FOLDED)));
  }

  private List<String> cautions(boolean harms) {
    List<String> notes = new ArrayList<>(harms ? List.of() : untested.notes());
    lostWork.lost().forEach(ability -> notes.add("The client can no longer " + ability + "."));
    return notes;
  }

  /** A finding is the procedure's doing if the usual client would never make its history. */
  private Row row(Counterexample found, Set<Counterexample.Key> known) {
    Harm harm = found.harm(judge);
    boolean isKnown = known.contains(found.key());
    if (harm == Harm.LATENT_FAULT && isKnown) {
      return new Row(Fate.KEEPS, found, harm);
    }
    Optional<Counterexample> own =
        IntStream.range(0, found.witnesses().size())
            .mapToObj(found::only)
            .filter(one -> !usual.tryOut(one.history(0)).breaches().isEmpty())
            .findFirst();
    boolean safe = procedure.makesSafe().contains(found.mode());
    return own.isPresent() || (found.loopStart() >= 0 && !isKnown && !safe)
        ? new Row(Fate.BREAKS, own.orElse(found), harm)
        : new Row(safe ? Fate.LEAVES : Fate.KEEPS, found, harm);
  }

  private String goodVerdict(String name) {
    List<Row> fixed = rows.stream().filter(row -> row.fate == Fate.FIXES).toList();
    String rest =
        (procedure.makesSafe().isEmpty() ? "nothing got worse" : "no harm is left")
            + (simulated.isEmpty() ? " within the bounds" : " as far as was searched");
    if (!lostWork.lost().isEmpty()) {
      return "CHANGED: with %s the client can no longer %s; %s."
          .formatted(name, lostWork.lost().get(0), rest);
    }
    String work =
        checksLiveness() ? " The cluster still gets its work done." : " This leaves out liveness.";
    return fixed.isEmpty()
        ? "CHANGED: %s fixes no finding, and %s.%s".formatted(name, rest, work)
        : "BETTER: %s removes %s, and %s.%s".formatted(name, told(fixed.get(0)), rest, work);
  }

  private boolean checksLiveness() {
    return results.stream().anyMatch(result -> result.scope().checksLiveness());
  }

  private List<String> steps() {
    return Stream.of(
            procedure.added().stream()
                .filter(added -> !without.contains(added.name()))
                .map(added -> added.name() + ": the client " + added.says() + "."),
            procedure.restored().stream().map(name -> "The server keeps " + name + "."),
            procedure.dropped().stream().map(name -> "It does not keep " + name + "."),
            procedure.modules().redefinedRules().stream()
                .filter(
                    rule ->
                        rule.module().equals("Obligations") || rule.name().equals("RetriesPickup"))
                .map(rule -> "It changes " + rule.name() + "."))
        .flatMap(lines -> lines)
        .toList();
  }

  private String searched() {
    return Words.count(results.size(), "scope")
        + simulated.stream()
            .map(
                mode ->
                    ", "
                        + ProcedureSearch.BEHAVIOURS
                        + " random behaviours in the mode "
                        + mode.word())
            .collect(joining())
        + ". That is no proof, and says nothing of WiredTiger itself.";
  }

  private static String told(Row row) {
    Mode mode = row.found.mode();
    return "a %s for %s %s (%s)"
        .formatted(row.harm.words(), mode.client(), mode.where(), row.found.finding().what());
  }

  private static Stream<Counterexample> findings(List<Explorer.Result> results) {
    return results.stream()
        .flatMap(result -> result.found().findings().stream())
        .filter(found -> found.finding().byCarefulClient());
  }
}
