package dev.epochal.maintain.stress;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Step;
import dev.epochal.history.Calls;
import dev.epochal.support.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Records the steps of a cluster's nodes in one file, which survives when their process is killed.
 * The client's log is rebuilt from the same lines, so a kill cannot come between a step and its
 * entry in the log.
 */
final class Recording implements Closeable {
  private static final String TICK = "tick";

  final ClientLog log = new ClientLog();
  private final RandomAccessFile file;
  private final Set<String> open = new TreeSet<>();
  private String checkpointer = "";
  private long acknowledged;
  private int steps;

  /** Reads the file's existing steps, and removes a last line that a kill left incomplete. */
  Recording(Path path) throws IOException {
    file = new RandomAccessFile(path.toFile(), "rw");
    byte[] bytes = new byte[Math.toIntExact(file.length())];
    file.readFully(bytes);
    int end = ArrayUtils.lastIndexOf(bytes, (byte) '\n') + 1;
    file.setLength(end);
    for (String line : new String(bytes, 0, end, UTF_8).lines().toList()) {
      note(Json.OWN.readTree(line));
    }
  }

  /** Records a step. If its node {@code issues} operations, it may enter the client's log too. */
  synchronized void add(String node, Step step, boolean issues) {
    ObjectNode line = LogWriter.line(node, step);
    Call call = step.call();
    if (issues && step.outcome().isOk()) {
      switch (call.op()) {
        // A tick that is reserved now is above every epoch published before the operation.
        case CREATE, DROP -> line.put(TICK, log.reserve());
        case WRITE -> line.put(TICK, ClientLog.tickOfTs(call.value()));
        case SET -> call.marks().stableTs().ifPresent(ts -> line.put(TICK, ClientLog.tickOfTs(ts)));
        default -> {}
      }
    }
    Uncheck.run(() -> file.write((line + "\n").getBytes(UTF_8)));
    note(line);
  }

  /**
   * Adds the steps that a killed process could not record: the end of a checkpoint that did reach
   * the folder, and the close of each open node. Returns whether there was such a checkpoint.
   */
  boolean completeAfterKill(Checkpoint newest) {
    boolean missed = newest.sequence() > acknowledged;
    if (missed) {
      Step finish = new Step(Call.checkpointFinish(), Outcome.OK, List.of(), null, newest);
      add(checkpointer, finish, false);
    }
    for (String node : List.copyOf(open)) {
      add(node, new Step(Call.close(), Outcome.OK, List.of(), null, null), false);
    }
    return missed;
  }

  /** The sequence number of the last checkpoint that a leader finished. */
  synchronized long acknowledged() {
    return acknowledged;
  }

  synchronized int steps() {
    return steps;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void note(JsonNode line) {
    String node = line.get("node").asText();
    Op op = Calls.named(line.get("call").asText()).op();
    steps++;
    switch (op) {
      case OPEN_FOLLOWER, OPEN_LEADER -> open.add(node);
      case CLOSE -> open.remove(node);
      case CHECKPOINT_BEGIN -> checkpointer = node;
      case CHECKPOINT_FINISH -> acknowledged = line.at("/shared/seq").asLong(acknowledged);
      default -> {}
    }
    if (line.has(TICK)) {
      log.add(new ClientLog.Entry(op, line.path("table").asText(), line.get(TICK).asLong()));
    }
  }
}
