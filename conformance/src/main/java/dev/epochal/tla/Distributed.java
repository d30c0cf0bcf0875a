package dev.epochal.tla;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * TLC's own distributed mode. It takes over the JVM's RMI sockets and TLC's static fields, so call
 * it only once, in a JVM that does nothing else.
 */
public interface Distributed {
  /**
   * The result of a search.
   *
   * @param shares how many states each worker thread was given
   * @param trace the behaviour at which the search stopped, which is empty if it explored every
   *     state
   */
  record End(long states, List<Long> shares, List<Search.State> trace) {}

  /** Waits for that many workers to join, and then checks the model's invariants. */
  End serve(Model model, InetSocketAddress listen, int workers);

  /**
   * Joins a server, and starts threads that go on working after this returns.
   *
   * @param listen the address to which the server connects
   * @param patience how long to wait for the server to appear
   */
  void work(InetSocketAddress server, InetAddress listen, int threads, Duration patience);

  static Distributed inThisJvm() {
    return IsolatingLoader.instance(
        "DistributedAdapter", Distributed.class, Distributed.class.getClassLoader());
  }
}
