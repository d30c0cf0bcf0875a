package dev.epochal.model;

import static java.util.stream.Collectors.toSet;

import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlaValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The steps that a scope's client can take from a world, with bounds or with none. */
final class Futures {
  /** A call that a node may make. */
  record Option(int node, TlaValue own, TlaValue call, TlaValue breaches) {
    String op() {
      return (call.field("op").asString() + " " + call.field("option").asString()).strip();
    }
  }

  /** All that a step shows, but for its numbers, and the normal form of the world after it. */
  record Future(String op, String result, Set<String> breaches, Set<String> flaws, long outline) {}

  private static final String OWN =
      "node progress boundary shared log top covered led epochsOnly server";

  private final Scope scope;
  private final Evaluator spec;

  Futures(Spec source, Scope scope) {
    this.scope = scope;
    spec = RuleSet.current(source).evaluator(scope);
  }

  TlaValue first() {
    return spec.call("FirstWorld");
  }

  TlaValue normal(TlaValue world) {
    return spec.call("Normal", world);
  }

  long outline(TlaValue world) {
    return spec.call("Outline", world).digest();
  }

  List<Option> bounded(TlaValue world) {
    TlaValue everyone = spec.call("Everyone", world);
    return options(world, (own, first) -> spec.call("Options", own, everyone, first));
  }

  List<Option> unbounded(TlaValue world) {
    TlaValue everyone = spec.call("Everyone", world);
    TlaValue opening = spec.call("Opening", world);
    return options(world, (own, first) -> spec.call("OpenOptions", own, everyone, first, opening));
  }

  Set<Future> of(TlaValue world, List<Option> options) {
    return options.stream().map(option -> of(world, option)).collect(toSet());
  }

  /** The world after a random step that changes it and does not end the history, if any does. */
  TlaValue next(TlaValue world, List<Option> options, Random random) {
    List<Option> left = new ArrayList<>(options);
    while (!left.isEmpty()) {
      // By the kind of call, or else nearly every step would be a set.
      List<String> ops = left.stream().map(Option::op).distinct().toList();
      String op = ops.get(random.nextInt(ops.size()));
      List<Option> alike = left.stream().filter(option -> option.op().equals(op)).toList();
      Option option = alike.get(random.nextInt(alike.size()));
      left.remove(option);
      TlaValue act = spec.call("Act", option.own(), option.call(), List.of(), option.breaches());
      boolean putOff = op.equals("close") && random.nextInt(4) > 0;
      if (!putOff && act.field("changes").asBoolean() && !spec.call("Ends", act).asBoolean()) {
        return spec.call("Advance", world, option.node(), act);
      }
    }
    return world;
  }

  private Future of(TlaValue world, Option option) {
    // Ids that share a place in the log keep their order, so a new one must come last in any world.
    Map<String, Object> own = new HashMap<>();
    Stream.of(OWN.split(" ", -1)).forEach(field -> own.put(field, option.own().field(field)));
    own.put("fresh", 1_000);
    TlaValue act = spec.call("Act", own, option.call(), List.of(), option.breaches());
    TlaValue result = act.field("step").field("result");
    return new Future(
        option.op(),
        result.field("outcome").asString() + " " + result.field("guard").asString(),
        option.breaches().elements().stream().map(TlaValue::asString).collect(toSet()),
        act.field("step").field("flaws").elements().stream()
            .map(flaw -> flaw.field("promise").asString() + " " + flaw.field("kind").asString())
            .collect(toSet()),
        outline(spec.call("Advance", world, option.node(), act)));
  }

  private List<Option> options(TlaValue world, BiFunction<TlaValue, Boolean, TlaValue> offered) {
    List<TlaValue> owns = new ArrayList<>();
    for (int node = 1; node <= scope.nodes(); node++) {
      owns.add(spec.call("NodeView", world, node));
    }
    List<Option> all = new ArrayList<>();
    for (TlaValue mover : spec.call("Movers", owns).elements()) {
      int node = mover.asInt();
      TlaValue own = owns.get(node - 1);
      offered.apply(own, node == 1).elements().stream()
          .sorted(Comparator.comparingLong(TlaValue::digest))
          .forEach(
              each -> all.add(new Option(node, own, each.field("call"), each.field("breaches"))));
    }
    return all;
  }
}
