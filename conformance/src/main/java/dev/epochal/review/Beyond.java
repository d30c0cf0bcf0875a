package dev.epochal.review;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.model.Scope;
import dev.epochal.search.Explorer;
import dev.epochal.support.Parallel;
import dev.epochal.support.Watchdog;
import dev.epochal.support.Words;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Looks past the scopes, where the proposal points. It simulates; seeks a careful history to each
 * kind of changed step and to each branch that nothing has taken; and goes on from each changed
 * step, at random and with TLC.
 */
final class Beyond {
  /** What came of following one kind of changed step. */
  enum Ending {
    CONVERGES("no new harm was found, and the state converges again"),
    HARMLESS("no new harm was found");

    final String words;

    Ending(String words) {
      this.words = words;
    }
  }

  /** Mixed modes have known losses, which end most behaviours early. */
  private static final Map<Mode, Integer> BEHAVIOURS =
      Map.of(Mode.SERVER, 40, Mode.EPOCH, 240, Mode.LEGACY, 160, Mode.MIXED, 60);

  private static final int LENGTH = 60;
  private static final int LONG = 250;
  private static final int MOST_FOLLOW_UPS = 200;
  private static final int STATES_ONWARD = 12_000;

  private final Explorer explorer;
  private final Sides sides;
  private final Harms harms;
  private final ReviewPlan plan;
  private final Map<Mode, Roamer> roamers = new ConcurrentHashMap<>();
  private final SortedMap<StepDifference, Ending> endings = new ConcurrentSkipListMap<>();
  private long statesOnward;

  Beyond(Explorer explorer, Sides sides, Harms harms, ReviewPlan plan) {
    this.explorer = explorer;
    this.sides = sides;
    this.harms = harms;
    this.plan = plan;
  }

  void simulate() {
    explorer.progress().note("simulating" + sides.proposal().rules().under());
    inEachMode((mode, roamer) -> roamer.roam(share(mode, 1), LENGTH));
  }

  /** Follows up the scopes' changed steps and the simulation's, until one does harm. */
  void follow(List<DivergingHistory> ofScopes, BooleanSupplier hasUntakenBranch) {
    List<DivergingHistory> unreached =
        ofScopes.stream()
            .filter(
                lead ->
                    carefulLeads(ofScopes)
                        .noneMatch(careful -> careful.parting().kind().equals(lead.parting())))
            .toList();
    if (!unreached.isEmpty() && !harms.any()) {
      explorer
          .progress()
          .note(
              "seeking a history with no lapse to "
                  + Words.count(unreached.size(), "changed step"));
      inEachMode(
          (mode, roamer) ->
              unreached.forEach(
                  lead -> roamer.seek(lead, share(mode, 2 * unreached.size()), LENGTH)));
    }
    if (!harms.any() && hasUntakenBranch.getAsBoolean()) {
      explorer.progress().note("seeking the branches that no step has taken, in longer behaviours");
      inEachMode((mode, roamer) -> roamer.roam(share(mode, 6), LONG));
    }
    List<DivergingHistory> leads = carefulLeads(ofScopes).toList();
    if (!leads.isEmpty() && !harms.any()) {
      explorer.progress().note("going on from " + Words.count(leads.size(), "changed step"));
      int each = plan.effort() * Math.max(3, Math.min(60, MOST_FOLLOW_UPS / leads.size()));
      inEachMode(
          (mode, roamer) ->
              leads.stream()
                  .filter(lead -> lead.mode() == mode)
                  .forEach(
                      lead -> {
                        roamer.followUp(lead, each, LENGTH / 2);
                        endings.merge(
                            lead.parting().kind(),
                            roamer.converges(lead) ? Ending.CONVERGES : Ending.HARMLESS,
                            (first, next) -> first == next ? first : Ending.HARMLESS);
                      }));
      searchOnward(leads);
    }
  }

  /** The careful histories to changed steps, of the scopes and of the simulation. */
  Stream<DivergingHistory> carefulLeads(List<DivergingHistory> ofScopes) {
    return Stream.concat(
        ofScopes.stream().filter(lead -> lead.careful() && roamers.containsKey(lead.mode())),
        roamers().flatMap(roamer -> roamer.leads().stream()));
  }

  SortedMap<StepDifference, Ending> endings() {
    return endings;
  }

  Set<String> exercised() {
    return roamers().flatMap(roamer -> roamer.exercised().stream()).collect(toSet());
  }

  /** What was done, in a few words each. */
  Stream<String> extent() {
    long behaviours = roamers().mapToLong(Roamer::behaviours).sum();
    return Stream.of(
            behaviours == 0
                ? ""
                : "%s of %s in all (seed %d)"
                    .formatted(
                        Words.count(behaviours, "random behaviour"),
                        Words.count(roamers().mapToLong(Roamer::calls).sum(), "call"),
                        plan.seed()),
            statesOnward == 0
                ? ""
                : Words.count(statesOnward, "state") + " onward from changed steps")
        .filter(words -> !words.isEmpty());
  }

  /** Each kind of step is searched from in each mode, since it may harm in just one. */
  private void searchOnward(List<DivergingHistory> leads) {
    Set<List<Object>> taken = new HashSet<>();
    Map<DivergingHistory, Scope> scopes = new LinkedHashMap<>();
    for (DivergingHistory lead : leads.stream().sorted(comparing(each -> each.moves().size())).toList()) {
      if (!harms.any() && taken.add(List.of(lead.parting().kind(), lead.mode()))) {
        int operations = requireNonNull(roamers.get(lead.mode())).operationsIn(lead);
        scopes.put(lead, Onward.from(lead, operations, sides.proposal().rules().spec()));
      }
    }
    statesOnward =
        Parallel.map(
                List.copyOf(scopes.entrySet()),
                each ->
                    explorer
                        .hearing(
                            found -> {
                              List<Move> moves =
                                  Stream.concat(
                                          each.getKey().moves().stream(),
                                          found.history(0).moves().stream())
                                      .toList();
                              harms.consider(
                                  found.scope(),
                                  found.mode(),
                                  sides.proposal().tryOut(new History(moves, found.mode())));
                            })
                        .probe(sides.proposal().rules(), each.getValue(), STATES_ONWARD))
            .stream()
            .mapToLong(states -> states)
            .sum();
  }

  private int share(Mode mode, int parts) {
    return plan.effort() * Math.max(2, BEHAVIOURS.getOrDefault(mode, 0) / parts);
  }

  private Stream<Roamer> roamers() {
    return new TreeMap<>(roamers).values().stream();
  }

  private void inEachMode(BiConsumer<Mode, Roamer> work) {
    Parallel.map(
        plan.beyond().stream().sorted().toList(),
        mode -> {
          if (!roamers.containsKey(mode)) {
            roamers.put(mode, new Roamer(sides, mode, harms, plan.seed(), explorer.cache()));
          }
          Watchdog.runStage(() -> work.accept(mode, requireNonNull(roamers.get(mode))));
          return mode;
        });
  }
}
