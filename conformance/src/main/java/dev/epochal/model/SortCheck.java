package dev.epochal.model;

import static dev.epochal.model.Inferred.COUNT;
import static dev.epochal.model.Inferred.NOTHING;

import dev.epochal.history.Argument;
import dev.epochal.history.Schema;
import dev.epochal.tla.Definition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Refuses rules and procedures that do more with an epoch, a timestamp or an id than small
 * stand-ins can answer for.
 *
 * @param node all that a node may be under the rules
 * @param countsRows whether the rules can tell how many rows there are
 * @param readWhole the fields that the rules read without naming them
 */
record SortCheck(Inferred node, boolean countsRows, Set<String> readWhole) {
  private static final Inferred EPOCH = Inferred.of(Inferred.Kind.EPOCH);
  private static final Inferred TS = Inferred.of(Inferred.Kind.TS);
  private static final Inferred ID = Inferred.of(Inferred.Kind.ID);
  private static final Inferred WORD = Inferred.word(Inferred.ANY_WORD);

  /** Runs Step until it gives no new kind of node. */
  static SortCheck of(RuleSet rules) {
    Refusals refusals = new Refusals(rules);
    SortInference inference = new SortInference(rules, refusals);
    Optional<Definition> step = rules.parsed().definition("Engine", "Step");
    Inferred node = Inferred.of(Schema.NODE);
    Inferred before = NOTHING;
    for (int deepened = 0;
        step.isPresent() && deepened < SortInference.ROUNDS && !node.equals(before); ) {
      before = node;
      node =
          node.or(
              inference.of(step.get(), List.of(node, node.field("last"), call())).field("node"));
      deepened += node.depth() > before.depth() ? 1 : 0;
    }
    refusals.throwTheClearest();
    return new SortCheck(node, inference.countsRows(), inference.readWhole());
  }

  /** Runs each definition that a procedure replaces, for a client of such a node. */
  void check(Procedure procedure) {
    RuleSet modules = procedure.modules();
    Refusals refusals = new Refusals(modules);
    SortInference inference = new SortInference(modules, refusals);
    Map<String, Inferred> byName = Map.of("w", world(), "everyone", everyone(), "call", call());
    for (Rule rule : modules.redefinedRules()) {
      inference.of(
          modules.definition(rule),
          rule.parameters().stream().map(name -> byName.getOrDefault(name, NOTHING)).toList());
    }
    refusals.throwTheClearest();
  }

  /** What the rules do that Normal.tla does not allow for, as the end of a sentence about them. */
  Optional<String> beyondNormalForms() {
    return node.numberBeyond(Inferred.of(Schema.NODE))
        .map(field -> "keeps a number in the added field " + field.substring(1))
        .or(() -> Optional.of("counts rows").filter(unused -> countsRows));
  }

  private static Inferred call() {
    Map<String, Inferred> call =
        new HashMap<>(Map.of("op", WORD, "option", WORD, "id", ID, "table", COUNT));
    for (Argument argument : Argument.values()) {
      call.put(argument.field(), argument.isEpoch() ? EPOCH : TS);
    }
    return Inferred.record(call);
  }

  /** The fields of Log.tla's world that hold numbers. */
  private Inferred world() {
    Inferred operation =
        Inferred.record(
            Map.of("epoch", EPOCH, "floor", EPOCH, "ids", ID.inASet(), "rows", TS.inASet()));
    Inferred progress =
        Inferred.record(
            Map.of(
                "applied",
                COUNT,
                "published",
                COUNT,
                "covered",
                COUNT,
                "earlier",
                COUNT,
                "begun",
                COUNT,
                "rows",
                TS.inASet()));
    return Inferred.record(
        Map.of(
            "node",
            node,
            "shared",
            node.field("last"),
            "fresh",
            ID,
            "log",
            operation.under(COUNT).under(COUNT),
            "top",
            EPOCH,
            "covered",
            COUNT.under(COUNT),
            "progress",
            progress.under(COUNT),
            "boundary",
            EPOCH));
  }

  private static Inferred everyone() {
    return Inferred.record(
            Map.of(
                "role",
                WORD,
                "stableEpoch",
                EPOCH,
                "stableTs",
                TS,
                "boundary",
                EPOCH,
                "earlier",
                COUNT.under(COUNT)))
        .inASet();
  }
}
