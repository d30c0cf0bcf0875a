package dev.epochal.incident.verbose;

import com.fasterxml.jackson.databind.node.ObjectNode;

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

  /** Adds what this says of the node to its state, in the format of a recorded log. */
  void addTo(ObjectNode state) {
    switch (kind) {
      case HAS_PART, HAS_NO_PART ->
          state.withObject("/tables").putObject(table).put("stable", kind == Kind.HAS_PART);
      case REMOVE_QUEUED ->
          state.withObject("/queue").putObject(table).putObject("newest").put("kind", "remove");
      case REQUEUED -> {
        ObjectNode entry = state.withObject("/queue").putArray(table).addObject();
        entry.put("kind", "create").put("epoch", "unpublished");
      }
      case STORED, REMOVED -> {}
    }
  }
}
