package dev.epochal.history;

import static dev.epochal.history.Signature.Subject.GIVEN;
import static dev.epochal.history.Signature.Subject.NOTHING;
import static dev.epochal.history.Signature.Subject.TABLE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.epochal.engine.Op;
import dev.epochal.history.Signature.Piece;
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
    List<Argument> none = List.of();
    List<Argument> epoch = List.of(Argument.EPOCH);
    return switch (op) {
      case CREATE, CREATE_FAIL, DROP, DROP_NO_WAIT, DROP_FAIL, SWEEP, VERIFY, EVICT ->
          new Signature(op, TABLE, none, op.plain(), Piece.ALL);
      case WRITE, READ -> new Signature(op, TABLE, List.of(Argument.TS), op, Piece.ALL);
      case SET -> new Signature(op, NOTHING, Argument.MARKS, op, Piece.ALL);
      case PUBLISH -> new Signature(op, TABLE, epoch, op, Piece.ALL);
      case PUBLISH_BEGIN -> new Signature(op, TABLE, epoch, Op.PUBLISH, Piece.FIRST);
      case PUBLISH_FINISH -> new Signature(op, NOTHING, none, Op.PUBLISH, Piece.LAST);
      case CHECKPOINT_BEGIN, CHECKPOINT_BEGIN_PRECISE ->
          new Signature(op, NOTHING, none, Op.CHECKPOINT, Piece.FIRST);
      case CHECKPOINT_FINISH -> new Signature(op, NOTHING, none, Op.CHECKPOINT, Piece.LAST);
      case PICKUP, PICKUP_STRICT -> new Signature(op, GIVEN, none, Op.PICKUP, Piece.ALL);
      case PICKUP_BEGIN -> new Signature(op, GIVEN, none, Op.PICKUP, Piece.FIRST);
      case PICKUP_DEFER -> new Signature(op, NOTHING, none, Op.PICKUP, Piece.FIRST);
      case PICKUP_NEXT -> new Signature(op, NOTHING, none, Op.PICKUP, Piece.NEXT);
      default -> new Signature(op, NOTHING, none, op.plain(), Piece.ALL);
    };
  }
}
