package dev.epochal.incident;

import static dev.epochal.incident.Layout.Plain.COUNT;
import static dev.epochal.incident.Layout.Plain.EXT;
import static dev.epochal.incident.Layout.Plain.FLAG;
import static dev.epochal.incident.Layout.Plain.WORD;

import dev.epochal.history.Field;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.incident.Layout.Added;
import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.Layout.Ordered;
import dev.epochal.incident.Layout.Pair;
import dev.epochal.incident.Layout.Sequence;
import dev.epochal.incident.Layout.SetOf;
import dev.epochal.incident.Layout.Struct;
import dev.epochal.incident.Num.Space;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The records of the schema and of Log.tla. One that lacks a field here fails in TLC, loudly. */
final class Layouts {
  private static final Layout EPOCH = new Ordered(Space.EPOCH);
  private static final Layout ID = new Ordered(Space.ID);
  private static final Layout ROWS = new SetOf(new Ordered(Space.TS));

  private static final Layout OPERATION =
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
  private static final Layout PROGRESS =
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
          COUNT,
          "leftover",
          new Added(WORD, ""));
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
          0,
          "leftover",
          "");

  /** What a table has in each function of the tables. The schema's are added as they are met. */
  static final Map<ByTable, Layout> CELLS =
      new EnumMap<>(
          Map.of(
              ByTable.COVERED,
              COUNT,
              ByTable.PROGRESS,
              PROGRESS,
              ByTable.LOG,
              new Sequence(OPERATION)));

  static final Layout SHARED = of(Schema.CHECKPOINT, "shared");
  static final Layout NODE = of(Schema.NODE, "node");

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
          FLAG,
          "server",
          new Added(FLAG, false));

  private Layouts() {}

  private static Layout of(Sort sort, String path) {
    if (sort instanceof RecordSort record) {
      return struct(record, path);
    } else if (sort instanceof Sort.Maybe maybe) {
      return struct(maybe.record(), path);
    } else if (sort instanceof Sort.PerTable tables) {
      CELLS.put(ByTable.at(path), of(tables.cell(), path));
      return ByTable.at(path);
    } else if (sort instanceof Sort.ListOf list) {
      return new Sequence(of(list.element(), path));
    } else if (sort instanceof Sort.Plain plain) {
      return switch (plain) {
        case FLAG -> FLAG;
        case COUNT, NAME -> COUNT;
        case EPOCH, ENTRY_EPOCH -> EPOCH;
        case TS -> new Ordered(Space.TS);
        case ID -> ID;
        case SEQUENCE -> new Ordered(Space.SEQ);
        case ROWS -> ROWS;
      };
    }
    return WORD;
  }

  private static Layout struct(RecordSort record, String path) {
    Map<String, Layout> fields = new LinkedHashMap<>();
    Set<String> unlogged = new HashSet<>(Set.of(RecordSort.EXT));
    for (Field field : record.declared()) {
      fields.put(field.name(), of(field.sort(), path + "." + field.name()));
      if (!field.isIn(Field.Outside.LOG)) {
        unlogged.add(field.name());
      }
    }
    if (record.hasExt()) {
      fields.put(RecordSort.EXT, EXT);
    }
    return new Struct(fields, unlogged);
  }
}
