package dev.epochal.tla.tlc;

import dev.epochal.tla.Distributed;
import dev.epochal.tla.Model;
import dev.epochal.tla.Search;
import dev.epochal.tla.TlcFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.rmi.NotBoundException;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMISocketFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import tlc2.TLCGlobals;
import tlc2.output.EC;
import tlc2.output.MP;
import tlc2.output.OutputCollector;
import tlc2.tool.TLCState;
import tlc2.tool.TLCStateInfo;
import tlc2.tool.TLCTrace;
import tlc2.tool.distributed.TLCApp;
import tlc2.tool.distributed.TLCServer;
import tlc2.tool.distributed.TLCWorker;
import tlc2.tool.distributed.fp.IFPSetManager;
import tlc2.tool.distributed.fp.NonDistributedFPSetManager;
import tlc2.tool.fp.FPSet;
import tlc2.tool.fp.FPSetConfiguration;
import tlc2.tool.fp.FPSetFactory;
import tlc2.util.FP64;

/** Implements {@link Distributed} with TLC's own server and worker. */
public final class DistributedAdapter implements Distributed {
  @Override
  public End serve(Model model, InetSocketAddress listen, int workers) {
    // Report often, since the server may notice the end of a search only at its next report.
    System.setProperty(TLCServer.class.getName() + ".report", "5000");
    TLCServer.Port = listen.getPort();
    TLCGlobals.setNumWorkers(0);
    TLCGlobals.chkptDuration = 0;
    TLCGlobals.metaDir = model.folder().resolve("states") + "/";
    FP64.Init(0);
    try {
      listenOnlyOn(listen.getAddress());
      FolderResolver folder = new FolderResolver(model.folder());
      App app = new App(folder);
      Server server = new Server(app, folder, workers);
      server.modelCheck();
      List<Search.State> trace = trace(app);
      // TLC also reports success after an error that it cannot tie to a state.
      if (trace.isEmpty() && (!errors().isEmpty() || !server.stateQueue.isEmpty())) {
        throw new TlcFailure("the search did not finish. " + errors(), "");
      }
      return new End(
          counts(EC.TLC_STATS).findFirst().orElseThrow(() -> new TlcFailure(errors(), "")),
          counts(EC.TLC_DISTRIBUTED_WORKER_STATS).toList(),
          trace);
    } catch (IOException | NotBoundException | InterruptedException e) {
      throw new TlcFailure(String.valueOf(e.getMessage()), "");
    }
  }

  @Override
  public void work(InetSocketAddress server, InetAddress listen, int threads, Duration patience) {
    System.setProperty(TLCWorker.class.getName() + ".threadCount", String.valueOf(threads));
    TLCServer.Port = server.getPort();
    listenOnlyOn(listen);
    String host = server.getAddress().getHostAddress();
    // Wait for the server here, since TLC's worker would wait for ever.
    long start = System.nanoTime();
    while (!isServing(host, server.getPort())) {
      if (System.nanoTime() - start > patience.toNanos()) {
        throw new TlcFailure("no server answers at " + host + " on port " + server.getPort(), "");
      }
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    }
    TLCWorker.main(new String[] {host.contains(":") ? "[" + host + "]" : host});
    if (!errors().isEmpty()) {
      throw new TlcFailure(errors(), "");
    }
  }

  private static boolean isServing(String host, int port) {
    try {
      return List.of(LocateRegistry.getRegistry(host, port).list())
          .contains(TLCServer.SERVER_WORKER_NAME);
    } catch (RemoteException e) {
      return false;
    }
  }

  /** Makes RMI listen on one address. By default it listens on all of the machine's. */
  private static void listenOnlyOn(InetAddress address) {
    System.setProperty("java.rmi.server.hostname", address.getHostAddress());
    RMISocketFactory sockets =
        new RMISocketFactory() {
          @Override
          public Socket createSocket(String host, int port) throws IOException {
            return new Socket(InetAddress.getByName(host), port);
          }

          @Override
          public ServerSocket createServerSocket(int port) throws IOException {
            return new ServerSocket(port, 0, address);
          }
        };
    Uncheck.accept(RMISocketFactory::setSocketFactory, sockets);
  }

  /**
   * Rebuilds the behaviour at which the search stopped, from the recorded fingerprints, since the
   * server reports only its last step. That step is recomputed too, because under a symmetric view
   * it may number the nodes differently.
   */
  private static List<Search.State> trace(App app) throws IOException {
    List<TLCStateInfo> reported = OutputCollector.getTrace();
    if (reported.isEmpty()) {
      return List.of();
    }
    List<TLCState> states = new Recorded(app).upTo(reported.get(0).state);
    if (reported.size() > 1) {
      TLCStateInfo last =
          app.getState(reported.get(1).state.fingerPrint(), states.get(states.size() - 1));
      if (last != null) {
        states.add(last.state);
      }
    }
    return states.stream().map(Checker::asSearchState).toList();
  }

  private static Stream<Long> counts(int code) {
    return Checker.parameters(code, 1).map(Long::valueOf);
  }

  private static String errors() {
    return Checker.firstMessages(MP.ERROR, MP.TLCBUG);
  }

  /** Reads the file in which the server recorded each state's predecessor. */
  private static final class Recorded extends TLCTrace {
    Recorded(App app) throws IOException {
      super(app.getMetadir(), app.getFileName(), app);
    }

    List<TLCState> upTo(TLCState state) throws IOException {
      return new ArrayList<>(Stream.of(getTrace(state.uid, true)).map(info -> info.state).toList());
    }
  }

  private static final class App extends TLCApp {
    App(FolderResolver folder) throws IOException {
      super(Model.ROOT, Model.ROOT, false, null, new FPSetConfiguration(0.25), folder);
    }

    /** TLC's version looks for an equal successor, and exits the JVM if it finds none. */
    @Override
    public TLCStateInfo getState(TLCState successor, TLCState state) {
      return new TLCStateInfo(successor, "");
    }
  }

  @SuppressWarnings("serial")
  private static final class Fingerprints extends NonDistributedFPSetManager {
    Fingerprints(FPSet set, TLCTrace trace) throws IOException {
      super(set, "server", trace);
    }

    /** TLC's version exits the JVM, before the result can be read. */
    @Override
    public void close(boolean cleanup) {}
  }

  @SuppressWarnings("serial")
  private static final class Server extends TLCServer {
    private final FolderResolver folder;
    private final CountDownLatch missing;

    Server(App app, FolderResolver folder, int workers) throws IOException, NotBoundException {
      super(app);
      this.folder = folder;
      this.missing = new CountDownLatch(workers);
    }

    @Override
    protected void modelCheck() throws IOException, InterruptedException, NotBoundException {
      super.modelCheck();
    }

    @Override
    protected IFPSetManager getFPSetManagerImpl(TLCApp app, String metadata, int count)
        throws IOException {
      FPSet set = FPSetFactory.getFPSet(app.getFPSetConfiguration());
      set.init(1, metadata, app.getFileName());
      return new Fingerprints(set, trace);
    }

    /** Each worker calls this just before it starts, so it waits here until all have joined. */
    @Override
    public IFPSetManager getFPSetManager() {
      missing.countDown();
      try {
        missing.await();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return super.getFPSetManager();
    }

    @Override
    public byte[] getFile(String name) {
      // TLC also asks for a Java class beside each module. A missing file must be an unchecked
      // exception, since TLC would take a RemoteException to mean an empty class file.
      return Uncheck.get(() -> Files.readAllBytes(folder.resolve(name, false).toPath()));
    }
  }
}
