package dev.epochal.review;

import dev.epochal.engines.Judge;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Argument;
import dev.epochal.history.Decision;
import dev.epochal.history.Fields;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.search.Design;
import dev.epochal.search.ReachedStep;
import dev.epochal.search.StepTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the calls that the two rule sets take differently in the scopes. The first difference on a
 * history comes in a state that both searches reach, so matching their distinct steps finds every
 * one.
 */
final class CallChanges {
  private static final int SAMPLES = 5;

  /** One step as each rule set reached it. */
  private record Pair(Scope scope, ReachedStep base, ReachedStep proposal) {
    static final Comparator<Pair> CLEAREST_FIRST =
        Comparator.comparing((Pair pair) -> !pair.isCareful())
            .thenComparing(pair -> pair.scope.isWild())
            .thenComparing(pair -> pair.isCareful() && pair.scope.mode() == Mode.MIXED)
            .thenComparing(pair -> pair.proposal.depth())
            .thenComparing(pair -> pair.scope.name());

    boolean isCareful() {
      return proposal.effect().mark() == ReachedStep.Mark.CAREFUL;
    }

    String client() {
      return isCareful()
          ? (scope.mode() == Mode.SERVER ? "server" : "careful")
          : scope.isWild() ? "wild only" : "one lapse";
    }
  }

  /** A kind of changed step, with the form of its call and the arguments that were given. */
  private record Form(StepDifference kind, String call, Set<Argument> given) {}

  private final Design base;
  private final Design changed;
  private final Set<Form> wild = new HashSet<>();
  private final Set<Form> withALog = new HashSet<>();
  private final SortedMap<StepDifference, Pair> examples = new TreeMap<>();
  private final SortedMap<StepDifference, Map<Mode, Pair>> inEachMode = new TreeMap<>();

  CallChanges(Design base, Design changed, List<ScopeComparison.Pair> searches) {
    this.base = base;
    this.changed = changed;
    for (ScopeComparison.Pair search : searches) {
      StepTree before = search.base().found().steps();
      StepTree after = search.changed().found().steps();
      if (!before.equals(after)) {
        compare(search.changed().scope(), before, after);
      }
    }
  }

  /**
   * Each kind of changed step, with the history of the best-behaved client that reaches it. If that
   * is the careful one, there is a history for each mode in which it does.
   */
  List<DivergingHistory> histories() {
    return inEachMode.entrySet().stream()
        .flatMap(
            each ->
                each.getValue().values().stream()
                    .filter(pair -> pair.isCareful() || pair.equals(examples.get(each.getKey())))
                    .map(
                        pair ->
                            new DivergingHistory(
                                each.getKey(),
                                pair.scope.mode(),
                                Numbering.readable(pair.scope, pair.proposal.history()),
                                pair.isCareful())))
        .toList();
  }

  /** The kinds of changed step that only the wild client has made. */
  List<StepDifference> ofTheWildClientAlone() {
    return examples.entrySet().stream()
        .filter(each -> each.getValue().scope.isWild())
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * Whether only the wild client made some changed call in one of its forms, such as a set of two
   * values.
   */
  boolean hasAFormOfTheWildClientAlone() {
    return !withALog.containsAll(wild);
  }

  Section table() {
    return Section.of("calls", "Calls whose outcome changes")
        .table(
            List.of("call", "change", "before", "after", "reached by"),
            examples.entrySet().stream()
                .map(
                    each -> {
                      StepDifference kind = each.getKey();
                      return Section.row(
                          kind.call(),
                          kind.change(),
                          kind.before().toString(),
                          kind.after().toString(),
                          each.getValue().client());
                    }));
  }

  Stream<Story> stories() {
    return examples.entrySet().stream().map(each -> story(each.getKey(), each.getValue()));
  }

  /**
   * A step is identified without the fields that a proposal adds, so it can have several results.
   * Each result that the other side lacks is a difference.
   */
  private void compare(Scope scope, StepTree baseTree, StepTree proposalTree) {
    Map<Long, List<ReachedStep>> before = byStart(baseTree);
    Map<Long, List<ReachedStep>> later = byStart(proposalTree);
    later.forEach(
        (start, after) -> {
          for (ReachedStep old : before.getOrDefault(start, List.of())) {
            for (ReachedStep now : after) {
              if (lacks(after, old) || lacks(before.getOrDefault(start, List.of()), now)) {
                note(new Pair(scope, old, now));
              }
            }
          }
        });
    compareBeyond(scope, later, before.keySet(), base.judge(), true);
    compareBeyond(scope, before, later.keySet(), changed.judge(), false);
  }

  /**
   * After the first difference the two searches have no states in common, yet a later call may be
   * decided in another way too. To find those, a few histories of each refusal that only one side
   * meets are run under the other rules.
   */
  private void compareBeyond(
      Scope scope,
      Map<Long, List<ReachedStep>> own,
      Set<Long> shared,
      Judge other,
      boolean isProposal) {
    own.values().stream()
        .flatMap(List::stream)
        .filter(
            step -> !shared.contains(step.effect().before()) && !step.effect().decision().isOk())
        .map(step -> new Pair(scope, step, step))
        .sorted(Pair.CLEAREST_FIRST)
        .collect(
            Collectors.groupingBy(
                pair -> pair.base.move().wholeOp() + pair.base.effect().decision()))
        .values()
        .stream()
        .flatMap(alike -> alike.stream().limit(SAMPLES))
        .forEach(
            pair -> {
              ReachedStep step = pair.base;
              List<Decision> there =
                  other.tryOut(history(scope, step)).events().stream()
                      .map(event -> Decision.of(event.observed()))
                      .toList();
              Decision here = step.effect().decision();
              if (there.size() == step.depth()
                  && there.stream().limit(there.size() - 1L).allMatch(Decision::isOk)
                  && !there.get(there.size() - 1).equals(here)) {
                Decision last = there.get(there.size() - 1);
                keep(
                    new StepDifference(
                        step.move().wholeOp(),
                        isProposal ? last : here,
                        isProposal ? here : last,
                        new TreeSet<>()),
                    pair);
              }
            });
  }

  private void keep(StepDifference kind, Pair pair) {
    BinaryOperator<Pair> clearer = BinaryOperator.minBy(Pair.CLEAREST_FIRST);
    Move move = pair.proposal.move();
    (pair.scope.isWild() ? wild : withALog)
        .add(new Form(kind, move.op(), Argument.givenIn(move.call()).keySet()));
    examples.merge(kind, pair, clearer);
    inEachMode
        .computeIfAbsent(kind, unused -> new TreeMap<>())
        .merge(pair.scope.mode(), pair, clearer);
  }

  private void note(Pair pair) {
    if (pair.base.effect().after() != pair.proposal.effect().after()) {
      keep(
          new StepDifference(
              pair.proposal.move().wholeOp(),
              pair.base.effect().decision(),
              pair.proposal.effect().decision(),
              new TreeSet<>()),
          pair);
    }
  }

  private static boolean lacks(List<ReachedStep> steps, ReachedStep other) {
    return steps.stream().noneMatch(step -> step.effect().after() == other.effect().after());
  }

  private static Map<Long, List<ReachedStep>> byStart(StepTree tree) {
    return tree.steps().stream()
        .filter(ReachedStep::isDistinct)
        .collect(
            Collectors.groupingBy(
                step -> step.effect().before(), LinkedHashMap::new, Collectors.toList()));
  }

  private Story story(StepDifference kind, Pair pair) {
    Trace now = trace(changed.judge(), pair.scope, pair.proposal);
    List<String> explanation = new ArrayList<>();
    explanation.add(
        "%s: %s, at the last call. Client: %s. Under %s:"
            .formatted(
                StringUtils.capitalize(kind.change()),
                kind.call(),
                pair.client(),
                changed.title()));
    if (kind.before().equals(kind.after())) {
      Fields.differences(last(trace(base.judge(), pair.scope, pair.base)), last(now))
          .forEach(
              field ->
                  explanation.add(
                      field.field() + " is " + field.right() + ", and was " + field.left() + "."));
    } else {
      explanation.add("The outcome is " + kind.after() + ", and was " + kind.before() + ".");
    }
    RuleSet rules = changed.rules();
    return Story.of(rules.name() + "." + kind.call() + "." + kind.change(), explanation, now, rules)
        .beside(trace(base.judge(), pair.scope, pair.proposal), base.rules());
  }

  private static Trace trace(Judge side, Scope scope, ReachedStep step) {
    Trace trace = side.trace(history(scope, step));
    return scope.isWild() ? trace.unjudged() : trace;
  }

  private static History history(Scope scope, ReachedStep step) {
    return new History(Numbering.readable(scope, step.history()), scope.mode());
  }

  private static Observation last(Trace trace) {
    return trace.events().get(trace.events().size() - 1).observed();
  }
}
