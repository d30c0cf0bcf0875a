package dev.epochal.incident.verbose;

/** A fact about a table that a message shows to be true after a step. */
record TableFact(Kind kind, String table) {
  enum Kind {
    HAS_PART,
    HAS_NO_PART,
    /** The table's newest queue entry is a REMOVE. */
    REMOVE_QUEUED,
    /** A step-up in legacy mode left the table with one queue entry, an unpublished CREATE. */
    REQUEUED,
    /** The table is in the checkpoint that the step wrote or read. */
    STORED,
    /** The step removed the table from the checkpoint. */
    REMOVED
  }
}
