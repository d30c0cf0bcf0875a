package dev.epochal.engines;

import dev.epochal.engine.Epochs;
import dev.epochal.engine.Op;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.model.Catalog;
import dev.epochal.model.RuleSet;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlaValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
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
    rules.procedure().stream()
        .flatMap(own -> own.added().stream())
        .forEach(added -> catalog.obligations().put(added.name(), added));
  }

  public RuleSet rules() {
    return rules;
  }

  public Catalog catalog() {
    return catalog;
  }

  /** The spec's operators under these rules. It is for one thread at a time, as this judge is. */
  public Evaluator evaluator() {
    return spec;
  }

  /**
   * The history's trace, with each step confirmed by TLC's interpreter. It stops short at a call
   * that cannot be made, as on a node that died.
   */
  public Trace trace(History history) {
    return confirming(() -> tryOut(history));
  }

  /** The same with just a sample confirmed, for a history that no report is to show. */
  public Trace tryOut(History history) {
    return tryOut(history, calls -> {});
  }

  /** The same, telling after each call how many have been made. */
  public synchronized Trace tryOut(History history, IntConsumer progress) {
    Run run = new Run(history);
    List<Trace.Event> events = new ArrayList<>();
    for (Move move : history.moves()) {
      if (!run.canMake(move)) {
        break;
      }
      events.add(run.make(move));
      progress.accept(events.size());
    }
    return new Trace(events, history.mode(), OptionalInt.empty());
  }

  /** Does some work, in which TLC's interpreter confirms all that this judge evaluates. */
  public synchronized <T> T confirming(Supplier<T> work) {
    return spec.confirming(work);
  }

  /** What liveness still owes at the end of a history. */
  public synchronized List<Flaw> unsettled(History history) {
    Run run = new Run(history);
    confirming(() -> history.moves().stream().map(run::make).toList());
    return confirming(() -> spec.call("Stalled", run.world)).elements().stream()
        .map(
            flaw -> flaw(flaw.field("promise").asString(), flaw.field("kind").asString(), Map.of()))
        .distinct()
        .toList();
  }

  /**
   * Where a flaw came about.
   *
   * @param sharedEpoch that of the newest checkpoint after the call
   * @param table the table concerned, or nothing
   * @param epoch that of the operation concerned, or none
   */
  public record Setting(String node, String guard, long sharedEpoch, String table, long epoch) {}

  /** A flaw in words. */
  public Flaw flaw(String promise, String kind, Setting at) {
    String node = "Node " + at.node();
    String checkpoint =
        at.sharedEpoch() == Epochs.NONE
            ? "The checkpoint with no epoch"
            : "The checkpoint at epoch " + Epochs.format(at.sharedEpoch());
    return flaw(
        promise,
        kind,
        Map.of(
            "node",
            node,
            "holder",
            List.of("recovery", "binding").contains(promise) ? node : checkpoint,
            "table",
            at.table(),
            "logged",
            at.epoch() == Epochs.NONE
                ? "logged"
                : "published at epoch " + Epochs.format(at.epoch()),
            "guard",
            at.guard()));
  }

  private Flaw flaw(String promise, String kind, Map<String, String> words) {
    String sentence =
        new StringSubstitutor(words, "{", "}")
            .setDisableSubstitutionInValues(true)
            .replace(catalog.flaw(kind).says());
    return new Flaw(promise, kind, catalog.flaw(kind).harm(), sentence + ".");
  }

  /** Whether a flaw leaves wrong data behind, so that the spec ends a history at it. */
  public synchronized boolean endsAHistory(Flaw flaw) {
    return spec.call("Spoils", Map.of("promise", flaw.promise(), "kind", flaw.kind())).asBoolean();
  }

  /** Reads the record that the spec gives for one step. Any thread may call this. */
  public Trace.Event event(Move move, TlaValue step, Decoder decoder, Numbering numbers) {
    Observation observed = decoder.observation(step.field("result"), step.field("shared"));
    List<Flaw> flaws = new ArrayList<>();
    for (TlaValue flaw : step.field("flaws").elements()) {
      int table = flaw.field("table").asInt();
      Setting at =
          new Setting(
              move.node(),
              observed.guard(),
              observed.shared().epoch(),
              table == 0 ? "" : numbers.table(table),
              decoder.value(flaw, "epoch"));
      flaws.add(flaw(flaw.field("promise").asString(), flaw.field("kind").asString(), at));
    }
    flaws.sort(Flaw.WORST_FIRST);
    return new Trace.Event(
        move,
        step.field("call").field("id").asInt(),
        observed,
        step.field("breaches").elements().stream().map(TlaValue::asString).sorted().toList(),
        flaws);
  }

  /** The words of a set that one of the spec's operators gives, in alphabetical order. */
  public synchronized List<String> words(String operator, Object... arguments) {
    return spec.call(operator, arguments).elements().stream()
        .map(TlaValue::asString)
        .sorted()
        .toList();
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
      world = numbers.start(spec, history.mode());
    }

    boolean canMake(Move move) {
      boolean closed = world.field("nodes").at(numbers.node(move.node())).isNil();
      return move.call().op() == Op.CLOSE || closed == move.opens();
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
      return event(move, next.field("step"), decoder, numbers);
    }
  }
}
