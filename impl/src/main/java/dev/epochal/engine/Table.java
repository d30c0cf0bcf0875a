package dev.epochal.engine;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A layered table: private ingest rows, and perhaps a shared stable part. */
public record Table(Set<Long> ingest, @Nullable Part stable) {
  /** A table with no rows and no stable part. */
  public static final Table EMPTY = new Table(Set.of(), null);

  /** Copies the rows. */
  public Table {
    ingest = Rows.of(ingest);
  }

  /** This table with other ingest rows. */
  public Table withIngest(Set<Long> rows) {
    return new Table(rows, stable);
  }

  /** This table with another stable part. */
  public Table withStable(@Nullable Part part) {
    return new Table(ingest, part);
  }
}
