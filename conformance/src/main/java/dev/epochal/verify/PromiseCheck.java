package dev.epochal.verify;

import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.model.Scope;
import dev.epochal.model.Unbounded;
import dev.epochal.report.Judgement;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.search.Comparison;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.search.Pins;
import dev.epochal.search.Situation;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a set of explorations says about the promises, beside what is pinned. */
public final class PromiseCheck {
  /**
   * These promises count as checked only if some scope comes to the situation that they are about.
   */
  private static final Map<String, Situation> NEEDS =
      Map.of("rows", Situation.CHECKPOINT_WITH_ROWS, "boundary", Situation.PLANNED_STEP_DOWN);

  private final Judge judge;
  private final List<Explorer.Result> results;
  private final List<Counterexample> known = new ArrayList<>();
  private final List<Counterexample> newFindings = new ArrayList<>();
  private final List<String> pinDifferences = new ArrayList<>();

  /** Unless {@code pinned}, the scopes were altered and every finding is a new one. */
  public PromiseCheck(Judge judge, List<Explorer.Result> results, boolean pinned) {
    this.judge = judge;
    this.results = results;
    Comparison withCurrent = Comparison.withCurrentRules(judge);
    for (Explorer.Result result : results) {
      // A scope that was widened has no pins of its own.
      boolean own =
          pinned
              && judge.rules().spec().scopes().stream()
                  .noneMatch(
                      scope ->
                          scope.name().equals(result.scope().name())
                              && !scope.equals(result.scope()));
      Optional<Pins> pins = own ? Pins.of(judge.rules().spec(), result.scope()) : Optional.empty();
      Set<Finding> expected = pins.map(Pins::known).orElse(Set.of());
      for (Counterexample found : result.found().findings()) {
        boolean isKnown =
            own ? expected.contains(found.finding()) : pinned && withCurrent.isPinned(found);
        Optional<Counterexample> news =
            !isKnown
                ? Optional.of(found)
                : judge.rules().isCurrent()
                    ? Optional.empty()
                    : withCurrent.historyThatSparesTheBase(found);
        news.ifPresentOrElse(newFindings::add, () -> known.add(found));
      }
      if (own) {
        compareWithPins(result, pins);
      }
    }
  }

  /** What fails the run, in a few words each. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    if (!newFindings.isEmpty()) {
      problems.add(
          Words.count(Counterexample.shortest(newFindings.stream()).size(), "new finding"));
    }
    if (!pinDifferences.isEmpty()) {
      problems.add(Words.count(pinDifferences.size(), "difference") + " from the pins");
    }
    return problems;
  }

  public String summary() {
    String modes =
        modes()
            .filter(mode -> mode != Mode.SERVER)
            .map(mode -> mode.where() + " " + standing(mode))
            .collect(joining(", "));
    return "no new finding in "
        + Words.count(results.stream().mapToLong(result -> result.found().states()).sum(), "state")
        + (known.isEmpty() ? "" : ", but the rules have known holes")
        + (modes().anyMatch(Mode.SERVER::equals)
            ? ". The server meets " + standing(Mode.SERVER)
            : "")
        + (modes.isEmpty() ? "" : ". The careful client meets, " + modes)
        + unboundedResult();
  }

  /**
   * The sentence that claims a result for all epochs, or nothing if a scope shows a hole. It is
   * only for the shipped rules: others may differ in a call that only the wild client makes, which
   * takes a review to tell.
   */
  private String unboundedResult() {
    return Unbounded.widest(
            results.stream()
                .map(Explorer.Result::scope)
                .filter(
                    scope ->
                        hasTheShippedRules()
                            && scope.waived().isEmpty()
                            && holes(Mode.EPOCH, true).isEmpty()))
        .map(scope -> ". In epoch mode it loses nothing " + Unbounded.reach(scope))
        .orElse("");
  }

  private boolean hasTheShippedRules() {
    return judge.rules().isCurrent() && judge.rules().spec().folder().isEmpty();
  }

  private Section unbounded() {
    return Section.of(
            "unbounded",
            hasTheShippedRules()
                ? "For all epochs and histories of any length"
                : "Unbounded scopes")
        .table(
            List.of("scope", "with", "the client's features", "with no lapse"),
            results.stream()
                .filter(result -> result.scope().isUnbounded())
                .map(
                    result ->
                        Section.row(
                            result.scope().name(),
                            result.scope().bounds(),
                            result.scope().features().stream()
                                .filter(feature -> !Unbounded.ALWAYS.contains(feature))
                                .collect(joining(", ")),
                            result.found().findings().stream()
                                .map(Counterexample::finding)
                                .filter(Finding::byCarefulClient)
                                .map(Finding::promise)
                                .distinct()
                                .reduce((first, next) -> first + ", " + next)
                                .map(broken -> "breaks " + broken)
                                .orElse("every safety promise holds"))));
  }

  private Stream<Mode> modes() {
    return results.stream()
        .map(Explorer.Result::scope)
        .filter(scope -> !scope.isWild())
        .map(Scope::mode)
        .distinct()
        .sorted();
  }

  private String standing(Mode mode) {
    List<Counterexample> holes = holes(mode, true);
    return holes.isEmpty() ? "no harm" : "a " + holes.get(0).harm(judge).words();
  }

  private List<Counterexample> holes(Mode mode, boolean careful) {
    return worstFirst(
            Stream.concat(known.stream(), newFindings.stream())
                .filter(
                    found -> found.mode() == mode && found.finding().byCarefulClient() == careful),
            judge)
        .toList();
  }

  private Section byMode() {
    return Section.of("modes", "By mode")
        .table(
            List.of("mode", "with no lapse", "findings", "after a lapse"),
            modes()
                .map(
                    mode ->
                        Section.row(
                            mode.word(),
                            holes(mode, true).isEmpty()
                                ? "every promise that was checked holds"
                                : holes(mode, true).stream()
                                    .map(found -> found.finding().promise())
                                    .distinct()
                                    .collect(
                                        joining(", ", "breaks ", "; at worst " + standing(mode))),
                            holes(mode, true).size(),
                            holes(mode, false).size())));
  }

  public List<Section> sections() {
    return List.of(
        byMode(),
        unbounded(),
        Section.of(
                "promises",
                "Promises, for "
                    + Mode.clients(modes().findAny().isPresent() ? modes() : Stream.of(Mode.EPOCH)))
            .table(
                List.of("promise", "verdict", "says"),
                judge.catalog().promises().entrySet().stream()
                    .map(
                        promise ->
                            Section.row(
                                promise.getKey(), verdict(promise.getKey()), promise.getValue()))),
        Section.ofFailures("new", "New findings")
            .stories(worstFirst(newFindings.stream(), judge).map(found -> Story.of(found, judge))),
        Section.of("drift", "Differences from the pins")
            .notes(
                pinDifferences.isEmpty()
                    ? pinDifferences
                    : Stream.concat(
                            pinDifferences.stream(),
                            Stream.of("If that is meant, make pins updates them."))
                        .toList()),
        knownFindings());
  }

  /** Each finding once: the careful client's first, and then by harm. */
  public static Stream<Counterexample> worstFirst(Stream<Counterexample> findings, Judge judge) {
    return Counterexample.shortest(findings).values().stream()
        .sorted(
            Comparator.comparing((Counterexample found) -> !found.finding().byCarefulClient())
                .thenComparing(found -> found.harm(judge), Comparator.reverseOrder()));
  }

  private Section knownFindings() {
    Map<List<Object>, List<String>> groups = new LinkedHashMap<>();
    worstFirst(known.stream(), judge)
        .sorted(
            Comparator.comparing((Counterexample found) -> !found.finding().byCarefulClient())
                .thenComparing(found -> found.finding().lapse())
                .thenComparing(Counterexample::mode))
        .forEach(
            found ->
                groups
                    .computeIfAbsent(
                        Section.row(found.client(), found.mode().word(), found.harm(judge).words()),
                        unused -> new ArrayList<>())
                    .add(found.finding().what()));
    return Section.of("known", "Known findings, by the obligation that the client breaks")
        .table(
            List.of("client", "mode", "harm", "findings"),
            groups.entrySet().stream()
                .map(
                    group ->
                        Section.row(
                            group.getKey().get(0),
                            group.getKey().get(1),
                            group.getKey().get(2),
                            String.join("; ", group.getValue()))));
  }

  private Judgement verdict(String promise) {
    Predicate<Counterexample> breaks =
        found -> found.finding().byCarefulClient() && found.finding().promise().equals(promise);
    if (newFindings.stream().anyMatch(breaks)) {
      return Judgement.BROKEN;
    } else if (known.stream().anyMatch(breaks)) {
      return known.stream()
          .filter(breaks)
          .map(Counterexample::scope)
          .distinct()
          .collect(
              Collectors.collectingAndThen(
                  joining(", ", "known to break in ", ""), Judgement::open));
    }
    Situation needed = NEEDS.get(promise);
    boolean checked =
        results.stream()
            .anyMatch(
                result ->
                    promise.equals("liveness")
                        ? result.scope().checksLiveness()
                        : !result.scope().isWild()
                            && (needed == null
                                || result.found().situations().contains(needed.label())));
    return checked ? Judgement.HOLDS : Judgement.open("not checked");
  }

  /** The pins describe the current rules. A proposal is expected to move the counts. */
  private void compareWithPins(Explorer.Result result, Optional<Pins> pinned) {
    Exploration found = result.found();
    String scope = result.scope().name() + ": ";
    Set<Finding> now =
        found.findings().stream().map(Counterexample::finding).collect(Collectors.toSet());
    pinned.stream()
        .flatMap(pins -> pins.known().stream())
        .filter(finding -> !now.contains(finding))
        .forEach(
            finding ->
                pinDifferences.add(
                    scope
                        + "the known finding has vanished: "
                        + finding.client(result.scope().mode())
                        + ", "
                        + finding.what()));
    if (!judge.rules().isCurrent()) {
      return;
    }
    result.scope().reaches().stream()
        .filter(situation -> !found.situations().contains(situation))
        .forEach(
            situation ->
                pinDifferences.add(scope + "never reaches " + situation + ", which it exists for"));
    if (pinned.isEmpty()) {
      pinDifferences.add(scope + "has no pins");
    }
    pinned
        .filter(
            pins ->
                pins.states() != found.states() || pins.distinctSteps() != found.distinctSteps())
        .ifPresent(
            pins ->
                pinDifferences.add(
                    scope
                        + "%d states and %d distinct steps, but %d and %d are pinned"
                            .formatted(
                                found.states(),
                                found.distinctSteps(),
                                pins.states(),
                                pins.distinctSteps())));
  }
}
