package dev.epochal.history;

import static dev.epochal.history.Signature.Piece.FIRST;
import static dev.epochal.history.Signature.Piece.LAST;
import static dev.epochal.history.Signature.Piece.NEXT;
import static dev.epochal.history.Signature.Subject.GIVEN;
import static dev.epochal.history.Signature.Subject.NOTHING;
import static dev.epochal.history.Signature.Subject.TABLE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.epochal.engine.Op;
import dev.epochal.history.Signature.Piece;
import dev.epochal.history.Signature.Subject;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The signature of every call that a node takes. */
public final class Calls {
  public static final List<Signature> ALL = Stream.of(Op.values()).map(Calls::describe).toList();

  public static final List<String> NAMES = ALL.stream().map(Signature::name).toList();

  private static final Map<String, Signature> BY_NAME =
      ALL.stream().collect(toMap(Signature::name, call -> call));

  private static final Map<Op, Signature> BY_OP =
      new EnumMap<>(ALL.stream().collect(toMap(Signature::op, call -> call)));

  private Calls() {}

  public static Signature of(Op op) {
    return requireNonNull(BY_OP.get(op));
  }

  public static Signature of(Move move) {
    return of(move.call().op());
  }

  /** The signature with this name, which must be in {@link #NAMES}. */
  public static Signature named(String name) {
    return requireNonNull(BY_NAME.get(name), name);
  }

  private static Signature describe(Op op) {
    Subject subject =
        switch (op.plain()) {
          case CREATE, DROP, WRITE, READ, PUBLISH, PUBLISH_BEGIN, SWEEP, VERIFY, EVICT -> TABLE;
          case PICKUP, PICKUP_BEGIN ->
              op == Op.PICKUP_DEFER || op == Op.PICKUP_FAIL ? NOTHING : GIVEN;
          default -> NOTHING;
        };
    List<Argument> arguments =
        switch (op) {
          case WRITE, READ -> List.of(Argument.TS);
          case PUBLISH, PUBLISH_BEGIN -> List.of(Argument.EPOCH);
          case SET -> Argument.MARKS;
          default -> List.of();
        };
    Op whole =
        switch (op.plain()) {
          case PUBLISH_BEGIN, PUBLISH_FINISH -> Op.PUBLISH;
          case CHECKPOINT_BEGIN, CHECKPOINT_FINISH -> Op.CHECKPOINT;
          case PICKUP_BEGIN, PICKUP_NEXT -> Op.PICKUP;
          default -> op.plain();
        };
    Piece piece =
        switch (op.plain()) {
          case PUBLISH_BEGIN, CHECKPOINT_BEGIN, PICKUP_BEGIN -> FIRST;
          case PICKUP_NEXT -> NEXT;
          case PUBLISH_FINISH, CHECKPOINT_FINISH -> LAST;
          default -> op == Op.PICKUP_DEFER ? FIRST : Piece.ALL;
        };
    return new Signature(op, subject, arguments, whole, piece);
  }
}
