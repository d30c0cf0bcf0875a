package dev.epochal.check.simulate;

import dev.epochal.engines.Decoder;
import dev.epochal.engines.Judge;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Flaw;
import dev.epochal.history.Trace;
import dev.epochal.model.Catalog;
import dev.epochal.model.Scope;
import dev.epochal.model.tlc.Evaluator;
import dev.epochal.model.tlc.TlaValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** MCClient's Next, taken one random option at a time. The spec says what the options are. */
final class Client {
  private static final int USUAL_WEIGHT = 8;

  /** Tuned so that nodes live long, followers keep up, and the lead still changes hands. */
  private static final Map<String, Integer> WEIGHTS =
      Map.of("close", 1, "write", 4, "set", 12, "publish_begin", 12, "step_up", 24);

  private record Option(int node, TlaValue own, TlaValue choice) {
    String op() {
      return choice.field("call").field("op").asString();
    }

    List<String> lapses() {
      return choice.field("lapses").elements().stream().map(TlaValue::asString).toList();
    }
  }

  private final Scope scope;
  private final Catalog catalog;
  private final Evaluator spec;
  private final Numbering numbers;
  private final Decoder decoder;

  Client(Judge judge, Scope scope) {
    this.scope = scope;
    numbers = Numbering.of(scope);
    decoder = new Decoder(numbers);
    spec = judge.rules().evaluator(scope);
    catalog = judge.catalog();
  }

  /** A behaviour of this length, or a shorter one that ends in a death or in wrong data. */
  Trace behave(Random random, int length) {
    TlaValue world =
        spec.call("Start", numbers.allNodes(), numbers.allTables(), scope.epochsOnly());
    Set<String> lapses = new HashSet<>();
    // Offered from the start, a lapse would end most behaviours within a few steps.
    int carefulUntil = random.nextInt(length);
    List<Trace.Event> events = new ArrayList<>();
    boolean ended = false;
    while (!ended && events.size() < length) {
      boolean mayLapse = events.size() >= carefulUntil && lapses.isEmpty();
      List<Option> options =
          options(world).stream()
              .filter(option -> mayLapse || lapses.containsAll(option.lapses()))
              .toList();
      if (options.isEmpty()) {
        break;
      }
      Option option = pick(options, random);
      lapses.addAll(option.lapses());
      TlaValue act =
          spec.call(
              "Act",
              option.own(),
              option.choice().field("call"),
              List.of(),
              option.choice().field("breaches"));
      world = spec.call("Advance", world, option.node(), act);
      events.add(event(option, act.field("step")));
      ended = spec.call("Ends", act).asBoolean();
    }
    return new Trace(events, scope.epochsOnly(), OptionalInt.empty());
  }

  private List<Option> options(TlaValue world) {
    List<TlaValue> owns =
        IntStream.rangeClosed(1, scope.nodes()).mapToObj(a -> spec.call("Own", world, a)).toList();
    TlaValue everyone = spec.call("Everyone", world);
    List<Option> options = new ArrayList<>();
    for (TlaValue mover : spec.call("Movers", owns).elements()) {
      int a = mover.asInt();
      TlaValue own = owns.get(a - 1);
      spec.call("Options", own, everyone, a == 1).elements().stream()
          // TLC orders a set by how it happened to intern the strings in it.
          .sorted(Comparator.comparingLong(choice -> choice.field("call").digest()))
          .forEach(choice -> options.add(new Option(a, own, choice)));
    }
    return options;
  }

  /** First the kind of call and then the node, since some have many more options than others. */
  private static Option pick(List<Option> options, Random random) {
    List<List<Option>> urn = new ArrayList<>();
    options.stream()
        .collect(Collectors.groupingBy(Option::op, TreeMap::new, Collectors.toList()))
        .forEach(
            (op, kind) ->
                urn.addAll(Collections.nCopies(WEIGHTS.getOrDefault(op, USUAL_WEIGHT), kind)));
    List<Option> kind = any(urn, random);
    List<Integer> nodes = kind.stream().map(Option::node).distinct().toList();
    int node = any(nodes, random);
    return any(kind.stream().filter(option -> option.node() == node).toList(), random);
  }

  private static <T> T any(List<T> list, Random random) {
    return list.get(random.nextInt(list.size()));
  }

  private Trace.Event event(Option option, TlaValue step) {
    return new Trace.Event(
        decoder.move(option.node(), step),
        step.field("call").field("id").asInt(),
        decoder.observation(step.field("result"), step.field("shared")),
        step.field("breaches").elements().stream().map(TlaValue::asString).toList(),
        step.field("flaws").elements().stream().map(this::flaw).toList());
  }

  private Flaw flaw(TlaValue flaw) {
    String kind = flaw.field("kind").asString();
    return new Flaw(flaw.field("promise").asString(), kind, catalog.flaw(kind).harm(), "");
  }
}
