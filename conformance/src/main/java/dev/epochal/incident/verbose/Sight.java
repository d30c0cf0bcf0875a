package dev.epochal.incident.verbose;

/** What a message shows of a table, after a step. */
record Sight(Kind kind, String table) {
  enum Kind {
    HAS_PART,
    HAS_NO_PART,
    /** Its newest entry is a REMOVE. */
    REMOVE_QUEUED,
    /** A legacy step-up has left it one entry, an unpublished CREATE. */
    REQUEUED,
    /** The checkpoint that the step wrote or read has it. */
    STORED,
    /** The step took it out of the checkpoint. */
    REMOVED
  }
}
