package dev.epochal.history;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.StoredTable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call on one node.
 *
 * @param given for a pickup, a checkpoint that no node wrote
 */
public record Move(String node, Call call, @Nullable Given given) {
  /** A checkpoint that is either older than the node's last one, or becomes the newest. */
  public record Given(boolean older, long ts, long epoch, Map<String, StoredTable> tables) {}

  public Move(String node, Call call) {
    this(node, call, null);
  }

  /** The call's name in the spec and in reports. */
  public String op() {
    return Calls.of(call.op()).name();
  }

  /** The call's name, with the parts of a half-done call taken for the whole. */
  public String wholeOp() {
    return Calls.of(Calls.of(this).whole()).name();
  }

  public boolean opens() {
    return call.op() == Op.OPEN_FOLLOWER || call.op() == Op.OPEN_LEADER;
  }
}
