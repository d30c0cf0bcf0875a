package dev.epochal.model;

import static dev.epochal.model.AbstractValue.COUNT;
import static dev.epochal.model.AbstractValue.NOTHING;
import static java.util.Map.entry;

import dev.epochal.history.Argument;
import dev.epochal.history.Schema;
import dev.epochal.support.BadInput;
import dev.epochal.tla.Definition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Refuses rules and procedures that do arithmetic on an epoch, a timestamp, an id or a sequence
 * number, or that mix two of those sorts.
 *
 * <p>The model replaces epochs and timestamps by the smallest numbers in the same order, replaces
 * sequence numbers by their ranks, and reuses ids. That loses no behaviour only if the rules do
 * nothing but compare such numbers, which is what this check ensures.
 *
 * @param node describes every node that the rules can produce
 * @param countsRows whether the rules can tell how many rows there are
 * @param implicitReads the fields that the rules read without naming them
 */
record SortCheck(AbstractValue node, boolean countsRows, Set<String> implicitReads) {
  private static final AbstractValue EPOCH = AbstractValue.of(AbstractValue.Kind.EPOCH);
  private static final AbstractValue TS = AbstractValue.of(AbstractValue.Kind.TS);
  private static final AbstractValue ID = AbstractValue.of(AbstractValue.Kind.ID);
  private static final AbstractValue STRING = AbstractValue.string(AbstractValue.ANY_STRING);

  /** Evaluates Step on abstract values until the description of the node stops growing. */
  static SortCheck of(RuleSet rules) {
    SortErrors errors = new SortErrors(rules);
    SortInference inference = new SortInference(rules, errors);
    Definition step =
        rules
            .parsed()
            .definition("Engine", "Step")
            .orElseThrow(() -> new BadInput(rules.title() + ": Engine.tla does not define Step"));
    AbstractValue node = AbstractValue.of(Schema.NODE);
    AbstractValue before = NOTHING;
    for (int deepened = 0; deepened < SortInference.ROUNDS && !node.equals(before); ) {
      before = node;
      node = node.or(inference.of(step, List.of(node, node.field("last"), call())).field("node"));
      deepened += node.depth() > before.depth() ? 1 : 0;
    }
    errors.throwRootCause();
    return new SortCheck(node, inference.countsRows(), inference.implicitReads());
  }

  /** Checks each definition that a procedure redefines, for a client of this node. */
  void check(Procedure procedure) {
    RuleSet modules = procedure.modules();
    SortErrors errors = new SortErrors(modules);
    SortInference inference = new SortInference(modules, errors);
    Map<String, AbstractValue> byName =
        Map.of("w", world(), "everyone", everyone(), "call", call());
    for (Rule rule : modules.redefinedRules()) {
      inference.of(
          modules.definition(rule),
          rule.parameters().stream().map(name -> byName.getOrDefault(name, NOTHING)).toList());
    }
    errors.throwRootCause();
  }

  private static AbstractValue call() {
    Map<String, AbstractValue> call =
        new HashMap<>(Map.of("op", STRING, "option", STRING, "id", ID, "table", COUNT));
    for (Argument argument : Argument.values()) {
      call.put(argument.field(), argument.isEpoch() ? EPOCH : TS);
    }
    return AbstractValue.record(call);
  }

  /** The argument {@code w} of an obligation. Only the fields that hold numbers are described. */
  private AbstractValue world() {
    AbstractValue operation =
        AbstractValue.record(
            Map.of("epoch", EPOCH, "floor", EPOCH, "ids", ID.inASet(), "rows", TS.inASet()));
    AbstractValue progress =
        AbstractValue.record(
            Map.ofEntries(
                entry("applied", COUNT),
                entry("published", COUNT),
                entry("covered", COUNT),
                entry("earlier", COUNT),
                entry("begun", COUNT),
                entry("rows", TS.inASet())));
    return AbstractValue.record(
        Map.ofEntries(
            entry("node", node),
            entry("shared", node.field("last")),
            entry("fresh", ID),
            entry("log", operation.indexedBy(COUNT).indexedBy(COUNT)),
            entry("top", EPOCH),
            entry("covered", COUNT.indexedBy(COUNT)),
            entry("progress", progress.indexedBy(COUNT)),
            entry("boundary", EPOCH)));
  }

  /** The argument {@code everyone} of an obligation, which has a summary of each node. */
  private static AbstractValue everyone() {
    return AbstractValue.record(
            Map.ofEntries(
                entry("role", STRING),
                entry("stableEpoch", EPOCH),
                entry("stableTs", TS),
                entry("boundary", EPOCH),
                entry("earlier", COUNT.indexedBy(COUNT))))
        .inASet();
  }
}
