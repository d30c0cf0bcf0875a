package dev.epochal.tla;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * TLC's own distributed mode. It takes over the JVM's RMI sockets and TLC's static fields, so it is
 * for one call in a JVM that does nothing else.
 */
public interface Distributed {
  /**
   * How a search ended.
   *
   * @param shares how many states each worker thread was given
   * @param trace the behaviour at which it stopped; empty if it explored every state
   */
  record End(long states, List<Long> shares, List<Search.State> trace) {}

  /** Checks the model's invariants, once that many workers have joined. */
  End serve(Model model, InetSocketAddress listen, int workers);

  /**
   * Joins a server, and leaves threads that work until it is done.
   *
   * @param listen where the server calls back
   * @param patience how long to wait for the server to appear
   */
  void work(InetSocketAddress server, InetAddress listen, int threads, Duration patience);

  static Distributed inThisJvm() {
    return IsolatingLoader.instance(
        "DistributedAdapter", Distributed.class, Distributed.class.getClassLoader());
  }
}
