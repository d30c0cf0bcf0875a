package dev.epochal.history;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.StoredTable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call on one node.
 *
 * @param given for a pickup, a checkpoint that the test supplies and that no node wrote; otherwise
 *     null
 */
public record Move(String node, Call call, @Nullable Given given) {
  /**
   * A supplied checkpoint. If {@code older} is true, it is numbered below the node's last
   * checkpoint and only this call sees it. Otherwise it becomes the newest in shared storage.
   */
  public record Given(boolean older, long ts, long epoch, Map<String, StoredTable> tables) {}

  public Move(String node, Call call) {
    this(node, call, null);
  }

  /** The call's name in logs and reports, such as {@code drop_no_wait}. */
  public String op() {
    return Calls.of(call.op()).name();
  }

  /** The name of the whole plain call, such as {@code checkpoint} for {@code checkpoint_begin}. */
  public String wholeOp() {
    return Calls.of(Calls.of(this).whole()).name();
  }

  public boolean opens() {
    return call.op() == Op.OPEN_FOLLOWER || call.op() == Op.OPEN_LEADER;
  }
}
