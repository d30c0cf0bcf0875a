package dev.epochal.history.scenario;

import static java.util.stream.Collectors.joining;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.Table;
import dev.epochal.history.Fields;
import dev.epochal.support.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an {@code expect} line can ask about. */
public enum Aspect {
  TABLE,
  STABLE_PART,
  ROWS,
  QUEUE,
  EPOCH,
  TS,
  ROLE,
  STABLE_EPOCH,
  STABLE_TS,
  CHECKPOINT_EPOCH,
  CHECKPOINT_TS,
  STEP_DOWN_EPOCH,
  STEP_DOWN_TS;

  /** This aspect's value as a scenario spells it. With no node, it is the newest checkpoint's. */
  public String read(@Nullable NodeState node, Checkpoint shared, String name) {
    if (node == null) {
      StoredTable stored = shared.tables().get(name);
      return switch (this) {
        case TABLE -> presence(stored);
        case ROWS -> stored == null ? Fields.ABSENT : Fields.rows(stored.rows());
        case TS -> Epochs.format(shared.ts());
        default -> Epochs.format(shared.epoch());
      };
    }
    Table table = node.tables().get(name);
    return switch (this) {
      case TABLE -> presence(table);
      case STABLE_PART -> presence(table == null ? null : table.stable());
      case ROWS -> table == null ? Fields.ABSENT : Fields.rows(table);
      case QUEUE ->
          node.queue().getOrDefault(name, List.of()).stream()
              .map(Aspect::spell)
              .collect(joining(",", "{", "}"));
      case ROLE -> Words.lower(node.role().name());
      case STABLE_EPOCH -> Epochs.format(node.stableEpoch());
      case STABLE_TS -> Epochs.format(node.stableTs());
      case CHECKPOINT_EPOCH, EPOCH -> Epochs.format(node.last().epoch());
      case CHECKPOINT_TS, TS -> Epochs.format(node.last().ts());
      case STEP_DOWN_EPOCH -> Epochs.format(node.stepDownEpoch());
      case STEP_DOWN_TS -> Epochs.format(node.stepDownTs());
    };
  }

  boolean isOfATable() {
    return List.of(TABLE, STABLE_PART, ROWS, QUEUE).contains(this);
  }

  boolean isOfShared() {
    return List.of(TABLE, ROWS, EPOCH, TS).contains(this);
  }

  boolean isOfANode() {
    return this != EPOCH && this != TS;
  }

  public String word() {
    return Words.lower(name());
  }

  private static String spell(Entry entry) {
    return Words.lower(entry.kind().name())
        + (entry.epoch() == Epochs.UNPUBLISHED ? "" : "@" + Long.toUnsignedString(entry.epoch()));
  }

  private static String presence(@Nullable Object thing) {
    return thing == null ? Fields.ABSENT : Fields.PRESENT;
  }
}
