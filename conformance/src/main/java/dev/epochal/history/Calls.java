package dev.epochal.history;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.support.Words;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What every format shares: the names of the calls, and what each takes. */
public final class Calls {
  public static final List<String> NAMES = Stream.of(Op.values()).map(Calls::name).toList();

  private Calls() {}

  public static String name(Op op) {
    return Words.lower(op.name());
  }

  /** The name, with the parts of a half-done call taken for the whole. */
  static String wholeName(Op op) {
    return name(
        switch (op) {
          case PUBLISH_BEGIN, PUBLISH_FINISH -> Op.PUBLISH;
          case CHECKPOINT_BEGIN, CHECKPOINT_FINISH -> Op.CHECKPOINT;
          case PICKUP_BEGIN, PICKUP_NEXT -> Op.PICKUP;
          default -> op;
        });
  }

  /** The call that has one of {@link #NAMES}. */
  public static Op named(String name) {
    return Op.valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** Builds a call. It asks for the table first, and for nothing that the call does not take. */
  public static Call of(Op op, Supplier<String> table, Function<Argument, OptionalLong> value) {
    return switch (op) {
      case CREATE, DROP -> new Call(op, table.get(), 0, Marks.EMPTY);
      case WRITE, PUBLISH, PUBLISH_BEGIN ->
          new Call(op, table.get(), value.apply(Argument.of(op).get(0)).orElseThrow(), Marks.EMPTY);
      case SET ->
          Call.set(
              new Marks(
                  value.apply(Argument.STABLE_EPOCH),
                  value.apply(Argument.STABLE_TS),
                  value.apply(Argument.STEP_DOWN_TS),
                  value.apply(Argument.STEP_DOWN_EPOCH)));
      default -> Call.of(op);
    };
  }
}
