package dev.epochal.driver;

import static dev.epochal.driver.Shape.Kind.COUNTS;
import static dev.epochal.driver.Shape.Kind.ENTRY_EPOCH;
import static dev.epochal.driver.Shape.Kind.FLAG;
import static dev.epochal.driver.Shape.Kind.ID;
import static dev.epochal.driver.Shape.Kind.NUMBER;
import static dev.epochal.driver.Shape.Kind.OPTIONAL;
import static dev.epochal.driver.Shape.Kind.QUEUES;
import static dev.epochal.driver.Shape.Kind.RECORD;
import static dev.epochal.driver.Shape.Kind.ROWS;
import static dev.epochal.driver.Shape.Kind.SEQUENCE;
import static dev.epochal.driver.Shape.Kind.TABLES;
import static dev.epochal.driver.Shape.Kind.WORD;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A field that a reply can hold, and the fields inside it. */
record Shape(String name, Kind kind, List<Shape> parts) {
  enum Kind {
    WORD,
    FLAG,
    NUMBER,
    ROWS,
    /** An entry's epoch, which may be unpublished. */
    ENTRY_EPOCH,
    /** The engine's own number, of which only sameness counts. */
    ID,
    /** The engine's own number, of which only the order counts. */
    SEQUENCE,
    /** An object that is always there. */
    RECORD,
    /** An object, or nothing. */
    OPTIONAL,
    /** An object for each table. */
    TABLES,
    /** An array of objects for each table. */
    QUEUES,
    /** A number for each table. */
    COUNTS
  }

  static final Shape GUARD = of("guard", WORD);
  static final Shape SHARED = checkpoint("shared");
  static final List<Shape> NODE =
      List.of(
          of("role", WORD),
          of("stableEpoch", NUMBER),
          of("stableTs", NUMBER),
          of("durableTs", NUMBER),
          of("stepDownTs", NUMBER),
          of("stepDownEpoch", NUMBER),
          of("modified", FLAG),
          checkpoint("last"),
          of(
              "tables",
              TABLES,
              of("ingest", ROWS),
              of(
                  "stable",
                  OPTIONAL,
                  of("id", ID),
                  of("saved", ROWS),
                  of("unsaved", ROWS),
                  of("held", FLAG),
                  of("createEpoch", NUMBER))),
          of(
              "queue",
              QUEUES,
              of("kind", WORD),
              of("epoch", ENTRY_EPOCH),
              of("id", ID),
              of("inWindow", FLAG),
              of("beforeEpochs", FLAG)),
          of(
              "checkpointing",
              OPTIONAL,
              of("ts", NUMBER),
              of("epoch", NUMBER),
              of("queued", COUNTS),
              stored("written")),
          of("pickingUp", OPTIONAL, checkpoint("checkpoint"), of("holdsDone", NUMBER)),
          of("publishing", OPTIONAL, of("table", WORD), of("epoch", NUMBER), of("floor", NUMBER)));

  /** Every field by its dotted name, outer ones first. */
  static final List<String> FIELDS =
      Stream.of(List.of(GUARD), NODE, List.of(SHARED))
          .flatMap(List::stream)
          .flatMap(Shape::fields)
          .toList();

  /** This without the fields that are not named, nor hold one that is. */
  Optional<Shape> narrowedTo(Collection<String> fields) {
    List<String> inside =
        fields.stream()
            .filter(field -> field.startsWith(name + "."))
            .map(field -> field.substring(name.length() + 1))
            .toList();
    return inside.isEmpty() && !fields.contains(name)
        ? Optional.empty()
        : Optional.of(new Shape(name, kind, narrowed(parts, inside)));
  }

  static List<Shape> narrowed(List<Shape> shapes, Collection<String> fields) {
    return shapes.stream().flatMap(shape -> shape.narrowedTo(fields).stream()).toList();
  }

  /** A record is no field of its own, since there is nothing to compare but what it holds. */
  private Stream<String> fields() {
    return Stream.concat(
        kind == RECORD ? Stream.empty() : Stream.of(name),
        parts.stream().flatMap(Shape::fields).map(field -> name + "." + field));
  }

  private static Shape checkpoint(String name) {
    return of(
        name, RECORD, of("seq", SEQUENCE), of("ts", NUMBER), of("epoch", NUMBER), stored("tables"));
  }

  private static Shape stored(String name) {
    return of(name, TABLES, of("id", ID), of("rows", ROWS));
  }

  private static Shape of(String name, Kind kind, Shape... parts) {
    return new Shape(name, kind, List.of(parts));
  }
}
