package dev.epochal.tla.tlc;

import static java.lang.System.currentTimeMillis;
import static java.util.stream.Collectors.joining;

import dev.epochal.tla.Search;
import dev.epochal.tla.TlcFailure;
import dev.epochal.tla.values.Conversion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tlc2.TLCGlobals;
import tlc2.output.EC;
import tlc2.output.MP;
import tlc2.output.Message;
import tlc2.output.OutputCollector;
import tlc2.tool.Action;
import tlc2.tool.ITool;
import tlc2.tool.ModelChecker;
import tlc2.tool.TLCState;
import tlc2.tool.Worker;
import tlc2.tool.fp.FPSetConfiguration;
import tlc2.tool.queue.MemStateQueue;
import tlc2.util.IStateWriter;
import tlc2.util.StateWriter;

/**
 * One breadth-first search by TLC. It poses as TLC's writer of state graphs, which is told of every
 * transition, and passes each on to a {@link Search}. TLC's invariants would not do, since they see
 * only new states and stop at the first violation.
 */
final class Checker<S> extends StateWriter {
  private record Waiting<S>(TLCState state, S kept) {}

  private final Path folder;
  private final LoadedModel loaded;
  private final Search<S> search;

  /**
   * Holds the listener's value for each state in TLC's queue. With one worker, TLC takes states out
   * in the order in which it put them in.
   */
  private final Deque<Waiting<S>> frontier = new ArrayDeque<>();

  private long initialStates;
  private long transitions;
  private @Nullable Throwable listenerFailure;

  Checker(Path folder, LoadedModel loaded, Search<S> search) throws IOException {
    // The superclass needs a file, but nothing is written to it.
    super(folder.resolve("graph").toString());
    this.folder = folder;
    this.loaded = loaded;
    this.search = search;
  }

  Search.End run() {
    TLCGlobals.setNumWorkers(1);
    TLCGlobals.chkptDuration = 0;
    // An earlier liveness check could end the run before every safety finding is seen.
    TLCGlobals.lnCheck = "final";
    // Otherwise TLC asks for too large a buffer, since it counts garbage when it measures the heap.
    TLCGlobals.livenessGraphSizeThreshold = Double.POSITIVE_INFINITY;
    ModelChecker checker;
    int result;
    try {
      String metadata = Files.createDirectory(folder.resolve("states")).toString();
      checker = new InMemory(loaded.tool, metadata, this);
      TLCGlobals.mainChecker = checker;
      result = checker.modelCheck();
    } catch (Exception e) {
      throw loaded.failure(e.toString());
    }
    loaded.crossCheck.requireAgreement();
    if (listenerFailure != null) {
      throw listenerFailure instanceof RuntimeException e
          ? e
          : new IllegalStateException(listenerFailure);
    }
    boolean stalls = result == EC.TLC_TEMPORAL_PROPERTY_VIOLATED;
    // A warning counts as a failure, because TLC only warns of an EXCEPT on a field that does not
    // exist, and then ignores the update.
    boolean hasComplained = messages(MP.ERROR, MP.TLCBUG, MP.WARNING).findAny().isPresent();
    if (!stalls && (result != EC.NO_ERROR || hasComplained)) {
      throw loaded.failure(firstMessages(MP.WARNING));
    }
    // Do not trust that TLC finished: every state that it generated must have been seen here.
    if (!checker.theStateQueue.isEmpty()
        || initialStates == 0
        || checker.getStatesGenerated() != initialStates + transitions) {
      throw new TlcFailure(
          "TLC generated %d states, but passed on %d"
              .formatted(checker.getStatesGenerated(), initialStates + transitions),
          "");
    }
    List<TLCState> lasso =
        stalls ? OutputCollector.getTrace().stream().map(info -> info.state).toList() : List.of();
    Optional<Integer> backTo =
        parameters(EC.TLC_BACK_TO_STATE, 0).map(Integer::valueOf).findFirst();
    Stream<TLCState> closing =
        backTo.stream().flatMap(to -> stepBetween(lasso.get(lasso.size() - 1), lasso.get(to - 1)));
    return new Search.End(
        checker.getDistinctStatesGenerated(),
        transitions,
        Stream.concat(lasso.stream(), closing).map(Checker::asSearchState).toList(),
        backTo.orElse(lasso.size()) - 1,
        loaded.substitutesUsed());
  }

  /**
   * Finds the step that closes a loop. TLC names only the state that the loop returns to, and that
   * may have been reached by another call, since the view hides the last call.
   */
  private Stream<TLCState> stepBetween(TLCState from, TLCState to) {
    return Stream.of(loaded.tool.getActions())
        .map(action -> loaded.tool.getNextStates(action, from))
        .flatMap(next -> IntStream.range(0, next.size()).mapToObj(next::elementAt))
        .filter(next -> next.fingerPrint() == to.fingerPrint())
        .limit(1);
  }

  /** Returns one parameter of each message with this code that TLC has given. */
  static Stream<String> parameters(int code, int index) {
    return List.copyOf(OutputCollector.getAllMessages()).stream()
        .filter(message -> message.getMessageCode() == code)
        .map(message -> message.getParameters()[index]);
  }

  /** Returns the text of TLC's first few messages of these kinds. */
  static String firstMessages(Integer... kinds) {
    return messages(kinds)
        .map(message -> MP.getMessage(MP.NONE, message.getMessageCode(), message.getParameters()))
        .distinct()
        .limit(3)
        .collect(joining("\n"));
  }

  private static Stream<Message> messages(Integer... kinds) {
    return List.copyOf(OutputCollector.getAllMessages()).stream()
        .filter(message -> List.of(kinds).contains(message.getMessageClass()));
  }

  static Search.State asSearchState(TLCState state) {
    return state instanceof CompiledState compiled
        ? compiled
        : name -> Conversion.fromTlc(state.lookup(name));
  }

  @Override
  public synchronized void writeState(TLCState initial) {
    initialStates++;
    frontier.add(new Waiting<>(initial, search.initial()));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // TLC's equality would compare whole states.
  public synchronized void writeState(TLCState from, TLCState to, boolean isNew, Action action) {
    if (listenerFailure != null) {
      return;
    }
    try {
      while (frontier.getFirst().state() != from) {
        frontier.removeFirst();
      }
      transitions++;
      S kept =
          search.transition(frontier.getFirst().kept(), asSearchState(from), asSearchState(to));
      if (isNew) {
        frontier.add(new Waiting<>(to, kept));
        search.discovered(kept);
      }
    } catch (RuntimeException | Error e) {
      listenerFailure = e;
      throw e;
    }
  }

  /** Ignores the stuttering step that TLC adds to each state when it checks liveness. */
  @Override
  public void writeState(TLCState from, TLCState to, boolean isNew, Visualization look) {}

  /**
   * A model checker whose queue stays in memory. A state that was read back from disk would no
   * longer share its parts with other states.
   */
  private static final class InMemory extends ModelChecker {
    InMemory(ITool tool, String metadata, IStateWriter writer) throws IOException {
      super(tool, metadata, writer, false, null, new FPSetConfiguration(0.1), currentTimeMillis());
      theStateQueue.finishAll();
      theStateQueue = new MemStateQueue(metadata);
      workers[0] = trace.addWorker(new Worker(0, this, metadata, tool.getRootName()));
    }
  }
}
