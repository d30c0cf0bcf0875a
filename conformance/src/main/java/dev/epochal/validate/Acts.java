package dev.epochal.validate;

import dev.epochal.engine.Call;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.support.NoVerdict;
import dev.epochal.tlc.Evaluator;
import dev.epochal.tlc.TlaValue;
import dev.epochal.validate.Num.Space;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks the spec about one call, as Judge in History.tla does, but never reuses an id. */
final class Acts {
  /** The fields of the world as one node has it that are that node's alone. */
  static final List<String> SEAT = List.of("node", "progress", "boundary");

  private Acts() {}

  /** The result of Act. Each of the open seats has the fields of {@link #SEAT}. */
  static TlaValue act(Evaluator spec, Object own, List<?> open, Object call) {
    Set<Object> everyone = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Object seat : open) {
      everyone.add(spec.call("Summary", SEAT.stream().map(f -> Trees.field(seat, f)).toArray()));
    }
    return spec.call("Act", own, call, Trees.NIL, spec.call("Breaches", own, everyone, call));
  }

  /** The call as one of {@link Trees}, with its table under the given number. */
  static Map<String, Object> call(Move move, int table) {
    Call call = move.call();
    Map<String, Object> record = new HashMap<>(Map.of("op", move.op(), "id", Num.NONE));
    if (call.table() != null) {
      record.put("table", table);
    }
    switch (call.op()) {
      case WRITE -> record.put("ts", Num.of(Space.TS, call.value()));
      case PUBLISH, PUBLISH_BEGIN -> record.put("epoch", Num.of(Space.EPOCH, call.value()));
      case SET -> {
        record.put("stableEpoch", mark(Space.EPOCH, call.marks().stableEpoch()));
        record.put("stableTs", mark(Space.TS, call.marks().stableTs()));
        record.put("stepDownTs", mark(Space.TS, call.marks().stepDownTs()));
        record.put("stepDownEpoch", mark(Space.EPOCH, call.marks().stepDownEpoch()));
      }
      default -> {}
    }
    return record;
  }

  static Outcome.Kind outcome(TlaValue step) {
    String outcome = step.field("result").field("outcome").asString();
    return Observation.outcomeNamed(outcome)
        .orElseThrow(() -> new NoVerdict("the rules gave the unknown outcome " + outcome));
  }

  static String guard(TlaValue step) {
    return step.field("result").field("guard").asString();
  }

  static Set<String> breaches(TlaValue step) {
    return step.field("breaches").elements().stream()
        .map(TlaValue::asString)
        .collect(Collectors.toUnmodifiableSet());
  }

  private static Object mark(Space space, OptionalLong value) {
    return value.isPresent() ? Num.of(space, value.getAsLong()) : (Object) Num.ABSENT;
  }
}
