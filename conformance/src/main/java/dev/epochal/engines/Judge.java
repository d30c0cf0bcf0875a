package dev.epochal.engines;

import dev.epochal.engine.Epochs;
import dev.epochal.engine.Op;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.spec.Catalog;
import dev.epochal.spec.RuleSet;
import dev.epochal.tlc.Evaluator;
import dev.epochal.tlc.TlaValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.commons.text.StringSubstitutor;

/** Runs histories on the spec, and says which obligations and promises each call breaks. */
public final class Judge {
  private final RuleSet rules;
  private final Evaluator spec;
  private final Catalog catalog;

  public Judge(RuleSet rules) {
    this.rules = rules;
    this.spec = rules.evaluator();
    this.catalog = Catalog.of(spec);
  }

  public RuleSet rules() {
    return rules;
  }

  public Catalog catalog() {
    return catalog;
  }

  /** The history's trace. It stops short at a call that cannot be made, as on a node that died. */
  public synchronized Trace trace(History history) {
    Run run = new Run(history);
    List<Trace.Event> events = new ArrayList<>();
    for (Move move : history.moves()) {
      if (!run.canMake(move)) {
        break;
      }
      events.add(run.make(move));
    }
    return new Trace(events, history.epochsOnly(), OptionalInt.empty());
  }

  /** What liveness still owes at the end of a history. */
  public synchronized List<Flaw> unsettled(History history) {
    Run run = new Run(history);
    history.moves().forEach(run::make);
    return spec.call("Stalled", run.world).elements().stream()
        .map(flaw -> flaw(flaw, Map.of()))
        .distinct()
        .toList();
  }

  private Flaw flaw(TlaValue flaw, Map<String, String> words) {
    String kind = flaw.field("kind").asString();
    String sentence =
        new StringSubstitutor(words, "{", "}")
            .setDisableSubstitutionInValues(true)
            .replace(catalog.flaw(kind).says());
    return new Flaw(
        flaw.field("promise").asString(), kind, catalog.flaw(kind).harm(), sentence + ".");
  }

  private final class Run {
    private final Numbering numbers;
    private final Encoder encoder;
    private final Decoder decoder;
    private TlaValue world;

    Run(History history) {
      numbers = Numbering.of(history.moves());
      encoder = new Encoder(numbers);
      decoder = new Decoder(numbers);
      world = spec.call("Start", numbers.allNodes(), numbers.allTables(), history.epochsOnly());
    }

    boolean canMake(Move move) {
      boolean closed = world.field("nodes").at(numbers.node(move.node())).isNil();
      return move.call().op() == Op.CLOSE || closed == move.op().startsWith("open");
    }

    Trace.Event make(Move move) {
      TlaValue next =
          spec.call(
              "Judge",
              world,
              numbers.node(move.node()),
              encoder.call(move, 0),
              encoder.given(move));
      world = next.field("world");
      TlaValue step = next.field("step");
      Observation observed = decoder.observation(step.field("result"), step.field("shared"));
      return new Trace.Event(
          move,
          step.field("call").field("id").asInt(),
          observed,
          step.field("breaches").elements().stream().map(TlaValue::asString).sorted().toList(),
          step.field("flaws").elements().stream()
              .map(flaw -> flaw(flaw, words(flaw, move, observed)))
              .sorted(
                  Comparator.comparing(Flaw::harm)
                      .reversed()
                      .thenComparing(Flaw::promise)
                      .thenComparing(Flaw::sentence))
              .toList());
    }

    private Map<String, String> words(TlaValue flaw, Move move, Observation observed) {
      String node = "Node " + move.node();
      long shared = observed.shared().epoch();
      String checkpoint =
          shared == Epochs.NONE
              ? "The checkpoint with no epoch"
              : "The checkpoint at epoch " + Epochs.format(shared);
      long epoch = decoder.value(flaw, "epoch");
      int table = flaw.field("table").asInt();
      return Map.of(
          "node", node,
          "holder",
              List.of("recovery", "binding").contains(flaw.field("promise").asString())
                  ? node
                  : checkpoint,
          "table", table == 0 ? "" : numbers.table(table),
          "logged", epoch == Epochs.NONE ? "logged" : "published at epoch " + Epochs.format(epoch),
          "guard", observed.guard());
    }
  }
}
