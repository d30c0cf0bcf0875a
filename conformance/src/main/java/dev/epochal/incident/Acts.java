package dev.epochal.incident;

import dev.epochal.engine.Outcome;
import dev.epochal.engines.Decoder;
import dev.epochal.engines.Encoder;
import dev.epochal.history.Move;
import dev.epochal.incident.Num.Space;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlaValue;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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

  /** Whether an act took a create out of the log, which other nodes may have applied. */
  static boolean aborts(TlaValue act) {
    return act.has("aborts") && act.field("aborts").asBoolean();
  }

  /** Another node's progress after such an act. */
  static TlaValue outliving(Evaluator spec, Object progress, TlaValue act) {
    return spec.call(
        "ProgressAfterAbort",
        progress,
        act.field("nodeView").field("log"),
        act.field("step").field("call"));
  }

  /** The call as one of {@link Trees}, on the spec's table 1. */
  static Map<String, Object> call(Move move) {
    return Encoder.call(
        move.call(),
        Num.NONE,
        1,
        (argument, value) -> Num.of(argument.isEpoch() ? Space.EPOCH : Space.TS, value));
  }

  static Outcome.Kind outcome(TlaValue step) {
    return Decoder.outcome(step.field("result"));
  }

  static String guard(TlaValue step) {
    return step.field("result").field("guard").asString();
  }

  static Set<String> breaches(TlaValue step) {
    return step.field("breaches").elements().stream()
        .map(TlaValue::asString)
        .collect(Collectors.toUnmodifiableSet());
  }
}
