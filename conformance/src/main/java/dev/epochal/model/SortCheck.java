package dev.epochal.model;

import static dev.epochal.model.AbstractValue.ANY_STRING;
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

  /** Evaluates Step on abstract values until the description of the node stops growing. */
  static SortCheck of(RuleSet rules) {
    SortInference inference = new SortInference(rules);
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
    inference.throwRootCause();
    return new SortCheck(node, inference.rows.areCounted(), inference.implicitReads);
  }

  /** Checks each definition that a procedure redefines, for a client of this node. */
  void check(Procedure procedure) {
    RuleSet modules = procedure.modules();
    SortInference inference = new SortInference(modules);
    Map<String, AbstractValue> byName =
        Map.of("w", world(), "everyone", everyone(), "call", call());
    for (Rule rule : modules.redefinedRules()) {
      inference.of(
          modules.definition(rule),
          rule.parameters().stream().map(name -> byName.getOrDefault(name, NOTHING)).toList());
    }
    inference.throwRootCause();
  }

  private static AbstractValue call() {
    Map<String, AbstractValue> call =
        new HashMap<>(Map.of("op", ANY_STRING, "option", ANY_STRING, "id", ID, "table", COUNT));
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
    Map<String, AbstractValue> progress = new HashMap<>(Map.of("rows", TS.inASet()));
    for (String counter : List.of("applied", "published", "covered", "earlier", "begun")) {
      progress.put(counter, COUNT);
    }
    return AbstractValue.record(
        Map.ofEntries(
            entry("node", node),
            entry("shared", node.field("last")),
            entry("fresh", ID),
            entry("log", operation.indexedBy(COUNT).indexedBy(COUNT)),
            entry("top", EPOCH),
            entry("covered", COUNT.indexedBy(COUNT)),
            entry("progress", AbstractValue.record(progress).indexedBy(COUNT)),
            entry("boundary", EPOCH)));
  }

  /** The argument {@code everyone} of an obligation, which has a summary of each node. */
  private static AbstractValue everyone() {
    return AbstractValue.record(
            Map.ofEntries(
                entry("role", ANY_STRING),
                entry("stableEpoch", EPOCH),
                entry("stableTs", TS),
                entry("boundary", EPOCH),
                entry("earlier", COUNT.indexedBy(COUNT))))
        .inASet();
  }
}
