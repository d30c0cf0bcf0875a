package dev.epochal.history;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.support.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import org.apache.commons.text.CaseUtils;

/** A numeric argument of a call. */
public enum Argument {
  TS,
  EPOCH,
  STABLE_EPOCH,
  STABLE_TS,
  STEP_DOWN_TS,
  STEP_DOWN_EPOCH;

  /** The arguments of a set. Each of them is optional. */
  public static final List<Argument> MARKS =
      List.of(STABLE_EPOCH, STABLE_TS, STEP_DOWN_TS, STEP_DOWN_EPOCH);

  private final String word = Words.lower(name());
  private final String field = CaseUtils.toCamelCase(word, false, '_');

  /** The arguments that a call has values for, in the order of this enum. */
  public static Map<Argument, Long> givenIn(Call call) {
    Map<Argument, Long> given = new EnumMap<>(Argument.class);
    for (Argument argument : Calls.of(call.op()).arguments()) {
      argument.in(call).ifPresent(value -> given.put(argument, value));
    }
    return given;
  }

  /** The call with the function applied to each of its epochs and timestamps. */
  public static Call renumbered(Call call, LongUnaryOperator number) {
    Call renumbered = call;
    for (Map.Entry<Argument, Long> given : givenIn(call).entrySet()) {
      renumbered = given.getKey().set(renumbered, number.applyAsLong(given.getValue()));
    }
    return renumbered;
  }

  /** Its name in scenarios, logs and requests. */
  public String word() {
    return word;
  }

  /** Its name in the spec. */
  public String field() {
    return field;
  }

  public boolean isMark() {
    return MARKS.contains(this);
  }

  /** Whether it is an epoch, and not a timestamp. */
  public boolean isEpoch() {
    return word.endsWith("epoch");
  }

  private OptionalLong in(Call call) {
    return switch (this) {
      case TS, EPOCH -> OptionalLong.of(call.value());
      case STABLE_EPOCH -> call.marks().stableEpoch();
      case STABLE_TS -> call.marks().stableTs();
      case STEP_DOWN_TS -> call.marks().stepDownTs();
      case STEP_DOWN_EPOCH -> call.marks().stepDownEpoch();
    };
  }

  /** The call with this argument set to the value. */
  Call set(Call call, long value) {
    Marks marks =
        switch (this) {
          case TS, EPOCH -> call.marks();
          case STABLE_EPOCH -> call.marks().withStableEpoch(value);
          case STABLE_TS -> call.marks().withStableTs(value);
          case STEP_DOWN_TS -> call.marks().withStepDownTs(value);
          case STEP_DOWN_EPOCH -> call.marks().withStepDownEpoch(value);
        };
    return new Call(call.op(), call.table(), isMark() ? call.value() : value, marks);
  }
}
