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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The one list of the calls that a node takes. */
public final class Calls {
  private static final String STAMP = "StampGuards EntryGuards StampEffect";
  private static final String ADOPT = "PickupGuards MergeGuards FileIdGuards RecordGuards ";
  private static final String ADOPTED = "MergeEffect RecordEffect PruneEffect";
  private static final String FAILURE = " FailureGuards FailureEffect";
  private static final String PRECISE = "precise=true";
  private static final String FAILS = "fail=true";

  public static final List<Signature> ALL =
      List.of(
          Signature.of(Op.OPEN_FOLLOWER, NOTHING, ""),
          Signature.of(
              Op.OPEN_LEADER,
              NOTHING,
              "MergeGuards RecordGuards StepUpGuards MergeEffect StepUpEffect"),
          Signature.of(Op.CLOSE, NOTHING, ""),
          Signature.of(Op.CREATE, TABLE, "CreateGuards CreateEffect"),
          Signature.of(Op.DROP, TABLE, "DropGuards DropEffect"),
          Signature.of(Op.DROP_NO_WAIT, TABLE, "DropGuards DropEffect")
              .asForm("wait=false", Op.DROP),
          Signature.of(Op.WRITE, TABLE, "WriteGuards WriteEffect", Argument.TS),
          Signature.of(Op.PUBLISH, TABLE, "CheckGuards " + STAMP, Argument.EPOCH),
          Signature.of(Op.PUBLISH_BEGIN, TABLE, "CheckGuards PublishHolds", Argument.EPOCH)
              .asPiece(FIRST, Op.PUBLISH),
          Signature.of(Op.PUBLISH_FINISH, NOTHING, STAMP).asPiece(LAST, Op.PUBLISH),
          Signature.of(
              Op.SET, NOTHING, "SetGuards SetEffect", Argument.MARKS.toArray(Argument[]::new)),
          Signature.of(Op.CHECKPOINT, NOTHING, "BeginGuards FinishGuards BeginEffect FinishEffect"),
          Signature.of(Op.CHECKPOINT_BEGIN, NOTHING, "BeginGuards BeginEffect")
              .asPiece(FIRST, Op.CHECKPOINT),
          Signature.of(Op.CHECKPOINT_FINISH, NOTHING, "FinishGuards FinishEffect")
              .asPiece(LAST, Op.CHECKPOINT),
          Signature.of(Op.PICKUP, GIVEN, ADOPT + ADOPTED),
          Signature.of(Op.PICKUP_BEGIN, GIVEN, ADOPT + "PickupHolds").asPiece(FIRST, Op.PICKUP),
          Signature.of(Op.PICKUP_NEXT, NOTHING, ADOPT + "PickupHolds").asPiece(NEXT, Op.PICKUP),
          Signature.of(Op.STEP_UP, NOTHING, "StepUpGuards StepUpEffect"),
          Signature.of(Op.STEP_DOWN, NOTHING, "StepDownGuards StepDownEffect"),
          Signature.of(Op.SWEEP, TABLE, "SweepEffect"),
          Signature.of(Op.VERIFY, TABLE, "VerifyGuards VerifyEffect"),
          Signature.of(Op.EVICT, TABLE, "EvictEffect"),
          Signature.of(Op.PICKUP_DEFER, NOTHING, "PickupGuards")
              .asPiece(FIRST, Op.PICKUP)
              .asForm("defer=true", Op.PICKUP),
          Signature.of(Op.PICKUP_STRICT, GIVEN, "StrictGuards " + ADOPT + ADOPTED)
              .asForm("strict=true", Op.PICKUP),
          Signature.of(
                  Op.CHECKPOINT_PRECISE,
                  NOTHING,
                  "PreciseGuards BeginGuards FinishGuards BeginEffect FinishEffect")
              .asForm(PRECISE, Op.CHECKPOINT),
          Signature.of(
                  Op.CHECKPOINT_BEGIN_PRECISE, NOTHING, "PreciseGuards BeginGuards BeginEffect")
              .asPiece(FIRST, Op.CHECKPOINT)
              .asForm(PRECISE, Op.CHECKPOINT_BEGIN),
          Signature.of(Op.STEP_UP_DROP, NOTHING, "OverlapGuards StepUpGuards StepUpEffect")
              .asForm("drop=true", Op.STEP_UP),
          Signature.of(Op.CREATE_FAIL, TABLE, "CreateGuards" + FAILURE).asForm(FAILS, Op.CREATE),
          Signature.of(Op.DROP_FAIL, TABLE, "DropGuards" + FAILURE).asForm(FAILS, Op.DROP),
          Signature.of(Op.PICKUP_FAIL, NOTHING, "PickupGuards MergeGuards" + FAILURE)
              .asForm(FAILS, Op.PICKUP),
          Signature.of(Op.CHECKPOINT_FAIL, NOTHING, "BeginGuards FinishGuards" + FAILURE)
              .asForm(FAILS, Op.CHECKPOINT));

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

  /** The call that has one of {@link #NAMES}. */
  public static Signature named(String name) {
    return requireNonNull(BY_NAME.get(name), name);
  }
}
