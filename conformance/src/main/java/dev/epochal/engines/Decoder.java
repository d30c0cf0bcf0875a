package dev.epochal.engines;

import dev.epochal.engine.Call;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Checkpointing;
import dev.epochal.engine.Entry;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Part;
import dev.epochal.engine.PickingUp;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.Role;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.Table;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.support.NoVerdict;
import dev.epochal.tlc.TlaValue;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the spec's values as the Java engine's. The {@code ext} fields are a rule set's own. */
public final class Decoder {
  private static final int REMEMBERED = 100_000;

  private final Numbering numbers;
  private final Map<Long, NodeState> nodes = new HashMap<>();
  private final Map<Long, Checkpoint> checkpoints = new HashMap<>();

  public Decoder(Numbering numbers) {
    this.numbers = numbers;
  }

  /** A step's call. */
  public Move move(int node, TlaValue step) {
    TlaValue call = step.field("call");
    Call decoded =
        Calls.of(
            Calls.named(call.field("op").asString()),
            () -> table(call),
            argument -> argument(call, argument.field()));
    TlaValue given = step.field("given");
    return new Move(
        numbers.node(node),
        decoded,
        given.isNil()
            ? null
            : new Move.Given(
                given.field("older").asBoolean(),
                value(given, "ts"),
                value(given, "epoch"),
                stored(given.field("tables"))));
  }

  public Observation observation(TlaValue result, TlaValue shared) {
    return new Observation(
        outcome(result),
        result.field("guard").asString(),
        node(result.field("node")),
        checkpoint(shared));
  }

  public static Outcome.Kind outcome(TlaValue result) {
    String outcome = result.field("outcome").asString();
    return Observation.outcomeNamed(outcome)
        .orElseThrow(() -> new NoVerdict("the rules gave the unknown outcome " + outcome));
  }

  public @Nullable NodeState node(TlaValue n) {
    return n.isNil() ? null : remembered(nodes, n, this::open);
  }

  long value(TlaValue record, String field) {
    return numbers.value(record.field(field).asInt());
  }

  private NodeState open(TlaValue n) {
    TlaValue begun = n.field("checkpointing");
    TlaValue pickup = n.field("pickingUp");
    TlaValue publish = n.field("publishing");
    return new NodeState(
        Role.valueOf(n.field("role").asString().toUpperCase(Locale.ROOT)),
        value(n, "stableEpoch"),
        value(n, "stableTs"),
        value(n, "durableTs"),
        value(n, "stepDownTs"),
        value(n, "stepDownEpoch"),
        checkpoint(n.field("last")),
        n.field("modified").asBoolean(),
        byTable(
            n.field("tables"),
            TlaValue::isNil,
            table -> new Table(rows(table, "ingest"), part(table.field("stable")))),
        byTable(
            n.field("queue"),
            TlaValue::isNil,
            queue -> queue.elements().stream().map(this::entry).toList()),
        begun.isNil()
            ? null
            : new Checkpointing(
                value(begun, "ts"),
                value(begun, "epoch"),
                byTable(begun.field("queued"), count -> count.asInt() == 0, TlaValue::asInt),
                stored(begun.field("written"))),
        pickup.isNil()
            ? null
            : new PickingUp(
                checkpoint(pickup.field("checkpoint")), pickup.field("holdsDone").asInt()),
        publish.isNil()
            ? null
            : new Publishing(table(publish), value(publish, "epoch"), value(publish, "floor")));
  }

  public Checkpoint checkpoint(TlaValue checkpoint) {
    return remembered(
        checkpoints,
        checkpoint,
        k ->
            new Checkpoint(
                k.field("seq").asInt(),
                value(k, "ts"),
                value(k, "epoch"),
                stored(k.field("tables"))));
  }

  private @Nullable Part part(TlaValue part) {
    return part.isNil()
        ? null
        : new Part(
            part.field("id").asInt(),
            rows(part, "saved"),
            rows(part, "unsaved"),
            part.field("held").asBoolean(),
            value(part, "createEpoch"));
  }

  private Entry entry(TlaValue entry) {
    return new Entry(
        Entry.Kind.valueOf(entry.field("kind").asString()),
        value(entry, "epoch"),
        entry.field("id").asInt(),
        entry.field("inWindow").asBoolean(),
        entry.field("beforeEpochs").asBoolean());
  }

  private Map<String, StoredTable> stored(TlaValue tables) {
    return byTable(
        tables,
        TlaValue::isNil,
        table -> new StoredTable(table.field("id").asInt(), rows(table, "rows")));
  }

  private <T> Map<String, T> byTable(
      TlaValue function, Predicate<TlaValue> isAbsent, Function<TlaValue, T> decode) {
    Map<String, T> tables = new HashMap<>();
    List<TlaValue> values = function.elements();
    for (int i = 0; i < values.size(); i++) {
      if (!isAbsent.test(values.get(i))) {
        tables.put(numbers.table(i + 1), decode.apply(values.get(i)));
      }
    }
    return tables;
  }

  private Set<Long> rows(TlaValue record, String field) {
    return record.field(field).elements().stream()
        .map(row -> numbers.value(row.asInt()))
        .collect(Collectors.toSet());
  }

  private String table(TlaValue record) {
    return numbers.table(record.field("table").asInt());
  }

  private OptionalLong argument(TlaValue call, String field) {
    return call.field(field).asInt() < 0
        ? OptionalLong.empty()
        : OptionalLong.of(value(call, field));
  }

  private <T> T remembered(Map<Long, T> known, TlaValue value, Function<TlaValue, T> decode) {
    if (known.size() * Math.max(1, numbers.tables().size()) > REMEMBERED) {
      known.clear();
    }
    return known.computeIfAbsent(value.digest(), unused -> decode.apply(value));
  }
}
