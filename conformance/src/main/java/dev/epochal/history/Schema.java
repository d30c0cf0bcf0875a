package dev.epochal.history;

import static dev.epochal.history.Field.Outside.ITF;
import static dev.epochal.history.Field.Outside.LOG;
import static dev.epochal.history.Signature.Piece.FIRST;
import static dev.epochal.history.Signature.Piece.LAST;
import static dev.epochal.history.Signature.Piece.NEXT;
import static dev.epochal.history.Signature.Subject.GIVEN;
import static dev.epochal.history.Signature.Subject.NOTHING;
import static dev.epochal.history.Signature.Subject.TABLE;
import static dev.epochal.history.Sort.Plain.COUNT;
import static dev.epochal.history.Sort.Plain.ENTRY_EPOCH;
import static dev.epochal.history.Sort.Plain.EPOCH;
import static dev.epochal.history.Sort.Plain.FLAG;
import static dev.epochal.history.Sort.Plain.ID;
import static dev.epochal.history.Sort.Plain.NAME;
import static dev.epochal.history.Sort.Plain.ROWS;
import static dev.epochal.history.Sort.Plain.SEQUENCE;
import static dev.epochal.history.Sort.Plain.TS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Checkpointing;
import dev.epochal.engine.Entry;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Part;
import dev.epochal.engine.PickingUp;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.Role;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.Table;
import dev.epochal.history.Sort.ListOf;
import dev.epochal.history.Sort.Maybe;
import dev.epochal.history.Sort.PerTable;
import dev.epochal.history.Sort.Word;
import dev.epochal.support.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The harness's one description of the state and the calls. Each format and comparison walks it.
 */
public final class Schema {
  private static final Sort STORED =
      new PerTable(record(StoredTable.class, Field.of("id", ID), Field.of("rows", ROWS)));

  // The spec renumbers its checkpoints at every step, so their numbers would mislead in a trace.
  public static final RecordSort CHECKPOINT =
      withExt(
          Checkpoint.class,
          new Field("seq", "sequence", SEQUENCE, Set.of(ITF)),
          Field.of("ts", TS),
          Field.of("epoch", EPOCH),
          Field.of("tables", STORED));

  private static final RecordSort PART =
      record(
          Part.class,
          Field.of("id", ID),
          Field.of("saved", ROWS),
          Field.of("unsaved", ROWS),
          Field.of("held", FLAG),
          Field.of("createEpoch", EPOCH));

  private static final RecordSort LOCAL_TABLE =
      record(Table.class, Field.of("ingest", ROWS), Field.of("stable", new Maybe(PART)));

  private static final RecordSort ENTRY =
      withExt(
          Entry.class,
          Field.of("kind", Word.of(Entry.Kind.values(), name -> name)),
          Field.of("epoch", ENTRY_EPOCH),
          Field.of("id", ID),
          Field.of("inWindow", FLAG),
          Field.of("beforeEpochs", FLAG));

  private static final RecordSort CHECKPOINTING =
      record(
          Checkpointing.class,
          Field.of("ts", TS),
          Field.of("epoch", EPOCH),
          Field.of("queued", new PerTable(COUNT)),
          Field.of("written", STORED));

  private static final RecordSort PICKING_UP =
      record(PickingUp.class, Field.of("checkpoint", CHECKPOINT), Field.of("holdsDone", COUNT));

  private static final RecordSort PUBLISHING =
      record(
          Publishing.class,
          Field.of("table", NAME),
          Field.of("epoch", EPOCH),
          Field.of("floor", EPOCH));

  public static final RecordSort NODE =
      withExt(
          NodeState.class,
          Field.of("role", Word.of(Role.values(), Words::lower)),
          Field.of("stableEpoch", EPOCH),
          Field.of("stableTs", TS),
          Field.of("durableTs", TS),
          Field.of("stepDownTs", TS),
          Field.of("stepDownEpoch", EPOCH),
          Field.of("modified", FLAG),
          Field.of("last", CHECKPOINT),
          Field.of("tables", new PerTable(LOCAL_TABLE)),
          Field.of("queue", new PerTable(new ListOf(ENTRY))),
          Field.of("checkpointing", new Maybe(CHECKPOINTING), LOG),
          Field.of("pickingUp", new Maybe(PICKING_UP), LOG),
          Field.of("publishing", new Maybe(PUBLISHING), LOG));

  /** A checkpoint that no node wrote. */
  public static final RecordSort GIVEN_CHECKPOINT =
      record(
          Move.Given.class,
          Field.of("older", FLAG),
          Field.of("ts", TS),
          Field.of("epoch", EPOCH),
          Field.of("tables", STORED));

  private static final String STAMP = "StampGuards EntryGuards StampEffect";
  private static final String ADOPT = "PickupGuards MergeGuards FileIdGuards RecordGuards ";
  private static final String ADOPTED = "MergeEffect RecordEffect PruneEffect";
  private static final String FAILURE = " FailureGuards FailureEffect";
  private static final String PRECISE = "precise=true";
  private static final String FAILS = "fail=true";

  public static final List<Signature> CALLS =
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

  public static final List<String> CALL_NAMES = CALLS.stream().map(Signature::name).toList();

  private static final Map<String, Signature> BY_NAME =
      CALLS.stream().collect(toMap(Signature::name, call -> call));

  private static final Map<Op, Signature> BY_OP =
      new EnumMap<>(CALLS.stream().collect(toMap(Signature::op, call -> call)));

  private Schema() {}

  public static Signature of(Op op) {
    return requireNonNull(BY_OP.get(op));
  }

  public static Signature of(Move move) {
    return of(move.call().op());
  }

  /** The call that has one of {@link #CALL_NAMES}. */
  public static Signature named(String name) {
    return requireNonNull(BY_NAME.get(name), name);
  }

  private static RecordSort record(Class<? extends Record> type, Field... fields) {
    return new RecordSort(type, false, fields);
  }

  private static RecordSort withExt(Class<? extends Record> type, Field... fields) {
    return new RecordSort(type, true, fields);
  }
}
