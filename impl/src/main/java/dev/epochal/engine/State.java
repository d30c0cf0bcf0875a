package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The live state of an open node, as {@link Rules} read and change it. The fields are those of
 * {@link NodeState}. Tables and entries are immutable, so a copy shares them.
 */
public final class State {
  private Role role = Role.FOLLOWER;
  private long stableEpoch = NONE;
  private long stableTs = NONE;
  private long durableTs = NONE;
  private long stepDownTs = NONE;
  private long stepDownEpoch = NONE;
  private Checkpoint last = Checkpoint.EMPTY;
  private boolean modified;
  private final Map<String, Table> tables;
  private final Map<String, List<Entry>> queue;

  // These have no public setters, because rules must not start or end a half-done call.
  @Nullable Checkpointing checkpointing;
  @Nullable PickingUp pickingUp;
  @Nullable Publishing publishing;

  State() {
    this(Map.of(), Map.of());
  }

  private State(Map<String, Table> tables, Map<String, List<Entry>> queue) {
    this.tables = new LinkedHashMap<>(tables);
    this.queue = new LinkedHashMap<>(queue);
  }

  State copy() {
    State copy = new State(tables, queue);
    copy.role = role;
    copy.stableEpoch = stableEpoch;
    copy.stableTs = stableTs;
    copy.durableTs = durableTs;
    copy.stepDownTs = stepDownTs;
    copy.stepDownEpoch = stepDownEpoch;
    copy.last = last;
    copy.modified = modified;
    copy.checkpointing = checkpointing;
    copy.pickingUp = pickingUp;
    copy.publishing = publishing;
    return copy;
  }

  NodeState snapshot() {
    return snapshotWith(tables, queue);
  }

  NodeState snapshotOf(Collection<String> names) {
    return snapshotWith(Maps.only(names, tables), Maps.only(names, queue));
  }

  private NodeState snapshotWith(Map<String, Table> tables, Map<String, List<Entry>> queue) {
    return new NodeState(
        role,
        stableEpoch,
        stableTs,
        durableTs,
        stepDownTs,
        stepDownEpoch,
        last,
        modified,
        tables,
        queue,
        checkpointing,
        pickingUp,
        publishing);
  }

  /** Whether the node leads. */
  public boolean isLeader() {
    return role == Role.LEADER;
  }

  /** Whether the node is in legacy mode: it has no stable epoch. */
  public boolean isLegacy() {
    return stableEpoch == NONE;
  }

  /** Whether the step-down window is open. */
  public boolean inWindow() {
    return stepDownTs != NONE;
  }

  /** The stable epoch. */
  public long stableEpoch() {
    return stableEpoch;
  }

  /** The stable timestamp. */
  public long stableTs() {
    return stableTs;
  }

  /** The timestamp of the newest commit. */
  public long durableTs() {
    return durableTs;
  }

  /** The boundary's timestamp. */
  public long stepDownTs() {
    return stepDownTs;
  }

  /** The boundary's epoch. */
  public long stepDownEpoch() {
    return stepDownEpoch;
  }

  /** The checkpoint that the node last wrote or adopted. */
  public Checkpoint last() {
    return last;
  }

  /** Whether anything has changed since a checkpoint last began. */
  public boolean modified() {
    return modified;
  }

  /** Changes the role, and nothing else. */
  public void setRole(Role role) {
    this.role = role;
  }

  /** Sets {@link #stableEpoch}. */
  public void setStableEpoch(long epoch) {
    stableEpoch = epoch;
  }

  /** Sets {@link #stableTs}. */
  public void setStableTs(long ts) {
    stableTs = ts;
  }

  /** Sets {@link #durableTs}. */
  public void setDurableTs(long ts) {
    durableTs = ts;
  }

  /** Sets {@link #stepDownTs}. */
  public void setStepDownTs(long ts) {
    stepDownTs = ts;
  }

  /** Sets {@link #stepDownEpoch}. */
  public void setStepDownEpoch(long epoch) {
    stepDownEpoch = epoch;
  }

  /** Sets {@link #last}. */
  public void setLast(Checkpoint checkpoint) {
    last = checkpoint;
  }

  /** Sets {@link #modified}. */
  public void setModified(boolean modified) {
    this.modified = modified;
  }

  /** The local tables by name. Changes to the map change the node. */
  public Map<String, Table> tables() {
    return tables;
  }

  /** A table's stable part; null if it has none, or is not local. */
  public @Nullable Part stablePart(String table) {
    return tables.getOrDefault(table, Table.EMPTY).stable();
  }

  /** Replaces a table's stable part, if it has one. */
  public void updateStablePart(String table, UnaryOperator<Part> change) {
    tables.computeIfPresent(
        table,
        (name, local) ->
            local.stable() == null ? local : local.withStable(change.apply(local.stable())));
  }

  /** A read-only view of the queue: the entries of each table that has any. */
  public Map<String, List<Entry>> queue() {
    return Collections.unmodifiableMap(queue);
  }

  /** A table's entries, oldest first. */
  public List<Entry> entries(String table) {
    return queue.getOrDefault(table, List.of());
  }

  /** A table's last entry. */
  public Optional<Entry> latest(String table) {
    List<Entry> entries = entries(table);
    return entries.isEmpty() ? Optional.empty() : Optional.of(entries.get(entries.size() - 1));
  }

  /** Adds an entry after a table's others. */
  public void enqueue(String table, Entry entry) {
    List<Entry> entries = new ArrayList<>(entries(table));
    entries.add(entry);
    setEntries(table, entries);
  }

  /** Replaces a table's entries. */
  public void setEntries(String table, List<Entry> entries) {
    if (entries.isEmpty()) {
      queue.remove(table);
    } else {
      queue.put(table, List.copyOf(entries));
    }
  }

  /** Replaces the entries of each table that has any. {@code change} must not edit the queue. */
  public void rewriteQueue(BiFunction<String, List<Entry>, List<Entry>> change) {
    queue.replaceAll((table, entries) -> List.copyOf(change.apply(table, entries)));
    queue.values().removeIf(List::isEmpty);
  }

  /** Empties the queue. */
  public void clearQueue() {
    queue.clear();
  }
}
