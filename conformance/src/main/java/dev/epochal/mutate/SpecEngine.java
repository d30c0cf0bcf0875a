package dev.epochal.mutate;

import dev.epochal.engine.Call;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.StoredTable;
import dev.epochal.engines.Decoder;
import dev.epochal.engines.Engine;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.spec.Scope;
import dev.epochal.tlc.Evaluator;
import dev.epochal.tlc.TlaValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The spec's Step as an engine for one scope's calls, whose numbers stand for themselves. */
final class SpecEngine implements Engine.Copyable {
  private static final List<Object> NIL = List.of();

  /** What all copies share. */
  private record Context(
      Evaluator spec, Decoder decoder, int tables, int absent, int unpublished) {}

  private final Context context;
  private TlaValue world;

  private SpecEngine(Context context, TlaValue world) {
    this.context = context;
    this.world = world;
  }

  static SpecEngine initial(Evaluator spec, Scope scope) {
    return new SpecEngine(
        new Context(
            spec,
            new Decoder(Numbering.of(scope)),
            scope.tables(),
            spec.call("Absent").asInt(),
            spec.call("Unpublished").asInt()),
        spec.call("Start", upTo(scope.nodes()), upTo(scope.tables()), false));
  }

  @Override
  public Observation apply(Move move, long id) {
    int node = move.node().charAt(0) - 'a' + 1;
    TlaValue next =
        context.spec().call("Perform", world, node, call(move, id), given(move.given()));
    world = next.field("world");
    return context.decoder().observation(next.field("result"), world.field("shared"));
  }

  @Override
  public SpecEngine copy() {
    return new SpecEngine(context, world);
  }

  private Map<String, Object> call(Move move, long id) {
    Call call = move.call();
    Map<String, Object> record = new HashMap<>(Map.of("op", move.op(), "id", number(id)));
    if (call.table() != null) {
      record.put("table", Integer.valueOf(call.table().substring(1)));
    }
    switch (call.op()) {
      case WRITE -> record.put("ts", number(call.value()));
      case PUBLISH, PUBLISH_BEGIN -> record.put("epoch", number(call.value()));
      case SET -> {
        record.put("stableEpoch", mark(call.marks().stableEpoch()));
        record.put("stableTs", mark(call.marks().stableTs()));
        record.put("stepDownTs", mark(call.marks().stepDownTs()));
        record.put("stepDownEpoch", mark(call.marks().stepDownEpoch()));
      }
      default -> {}
    }
    return record;
  }

  private Object given(Move.@Nullable Given given) {
    return given == null
        ? NIL
        : Map.of(
            "older", given.older(),
            "ts", number(given.ts()),
            "epoch", number(given.epoch()),
            "tables",
                IntStream.rangeClosed(1, context.tables())
                    .mapToObj(t -> stored(given.tables().get("t" + t)))
                    .toList());
  }

  private Object stored(@Nullable StoredTable table) {
    return table == null
        ? NIL
        : Map.of(
            "id", number(table.id()),
            "rows", table.rows().stream().map(this::number).collect(Collectors.toSet()));
  }

  private int mark(OptionalLong value) {
    return value.isPresent() ? number(value.getAsLong()) : context.absent();
  }

  private int number(long value) {
    return value == Epochs.UNPUBLISHED ? context.unpublished() : Math.toIntExact(value);
  }

  private static Set<Integer> upTo(int count) {
    return IntStream.rangeClosed(1, count).boxed().collect(Collectors.toSet());
  }
}
