package dev.epochal.validate;

import static dev.epochal.validate.Layout.Plain.COUNT;
import static dev.epochal.validate.Layout.Plain.EXT;
import static dev.epochal.validate.Layout.Plain.FLAG;
import static dev.epochal.validate.Layout.Plain.WORD;

import dev.epochal.validate.Layout.ByTable;
import dev.epochal.validate.Layout.Ordered;
import dev.epochal.validate.Layout.Pair;
import dev.epochal.validate.Layout.SetOf;
import dev.epochal.validate.Layout.Struct;
import dev.epochal.validate.Num.Space;
import java.util.Map;
import java.util.Set;

/** The records of State.tla and Log.tla. One that lacks a field here fails in TLC, loudly. */
final class Layouts {
  static final Layout EPOCH = new Ordered(Space.EPOCH);
  private static final Layout TS = new Ordered(Space.TS);
  private static final Layout ID = new Ordered(Space.ID);
  private static final Layout ROWS = new SetOf(TS);

  static final Layout STORED = Struct.of("id", ID, "rows", ROWS);
  static final Layout TABLE =
      Struct.of(
          "ingest",
          ROWS,
          "stable",
          Struct.of("id", ID, "saved", ROWS, "unsaved", ROWS, "held", FLAG, "createEpoch", EPOCH));
  static final Layout ENTRY =
      Struct.of(
          "kind",
          WORD,
          "epoch",
          EPOCH,
          "id",
          ID,
          "inWindow",
          FLAG,
          "beforeEpochs",
          FLAG,
          "ext",
          EXT);
  static final Layout OPERATION =
      Struct.of(
          "epoch",
          EPOCH,
          "floor",
          EPOCH,
          "legacy",
          FLAG,
          "private",
          FLAG,
          "ids",
          new SetOf(ID),
          "rows",
          ROWS);
  static final Layout PROGRESS =
      Struct.of(
          "applied",
          COUNT,
          "published",
          COUNT,
          "covered",
          COUNT,
          "rows",
          ROWS,
          "unbuilt",
          new SetOf(new Pair(COUNT, WORD)),
          "earlier",
          COUNT,
          "begun",
          COUNT);
  static final Object NO_PROGRESS =
      Map.of(
          "applied",
          0,
          "published",
          0,
          "covered",
          0,
          "rows",
          Set.of(),
          "unbuilt",
          Set.of(),
          "earlier",
          0,
          "begun",
          0);

  static final Layout SHARED = checkpoint(ByTable.SHARED);
  static final Layout NODE =
      Struct.of(
          "role",
          WORD,
          "stableEpoch",
          EPOCH,
          "stableTs",
          TS,
          "durableTs",
          TS,
          "stepDownTs",
          TS,
          "stepDownEpoch",
          EPOCH,
          "last",
          checkpoint(ByTable.LAST),
          "modified",
          FLAG,
          "tables",
          ByTable.TABLES,
          "queue",
          ByTable.QUEUE,
          "checkpointing",
          Struct.of("ts", TS, "epoch", EPOCH, "queued", ByTable.QUEUED, "written", ByTable.WRITTEN),
          "pickingUp",
          Struct.of("checkpoint", checkpoint(ByTable.PICKED), "holdsDone", COUNT),
          "publishing",
          Struct.of("table", COUNT, "epoch", EPOCH, "floor", EPOCH),
          "ext",
          EXT);

  /** The world as one node has it, but for the fresh id. */
  static final Layout OWN =
      Struct.of(
          "node",
          NODE,
          "progress",
          ByTable.PROGRESS,
          "boundary",
          EPOCH,
          "shared",
          SHARED,
          "log",
          ByTable.LOG,
          "top",
          EPOCH,
          "covered",
          ByTable.COVERED,
          "led",
          FLAG,
          "epochsOnly",
          FLAG);

  private Layouts() {}

  private static Layout checkpoint(ByTable tables) {
    return Struct.of(
        "seq", new Ordered(Space.SEQ), "ts", TS, "epoch", EPOCH, "tables", tables, "ext", EXT);
  }
}
