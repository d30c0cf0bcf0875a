package dev.epochal.tla.tlc;

import static java.util.stream.Collectors.joining;

import dev.epochal.tla.Model;
import dev.epochal.tla.Search;
import dev.epochal.tla.TlcFailure;
import dev.epochal.tla.values.Conversion;
import java.io.IOException;
import java.nio.file.Files;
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
import tlc2.util.BitVector;
import tlc2.util.IStateWriter;

/**
 * One breadth-first search by TLC. It poses as TLC's writer of state graphs, which is told of every
 * transition, and passes each on to a {@link Search}. TLC's invariants would not do, since they see
 * only new states and stop at the first violation.
 */
final class Checker<S> implements IStateWriter {
  private record Waiting<S>(TLCState state, S kept) {}

  private final Model model;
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

  Checker(Model model, LoadedModel loaded, Search<S> search) {
    this.model = model;
    this.loaded = loaded;
    this.search = search;
  }

  Search.End run() {
    TLCGlobals.setNumWorkers(1);
    TLCGlobals.chkptDuration = 0;
    // An earlier liveness check could end the run before every safety finding is seen.
    TLCGlobals.lnCheck = "final";
    // Otherwise TLC sizes a buffer from the free heap, counting garbage as used, and asks for too
    // much.
    TLCGlobals.livenessGraphSizeThreshold = Double.POSITIVE_INFINITY;
    ModelChecker checker;
    int result;
    try {
      checker =
          new InMemory(
              loaded.tool,
              Files.createDirectory(model.folder().resolve("states")).toString(),
              this);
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
    if ((result != EC.NO_ERROR || messages().anyMatch(Checker::isComplaint)) && !stalls) {
      throw loaded.failure(complaints());
    }
    // Do not trust TLC's report that it finished: every state that it generated must have been seen
    // here.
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
        messages()
            .filter(message -> message.getMessageCode() == EC.TLC_BACK_TO_STATE)
            .map(message -> Integer.parseInt(message.getParameters()[0]))
            .findFirst();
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

  static Stream<Message> messages() {
    return List.copyOf(OutputCollector.getAllMessages()).stream();
  }

  /**
   * A warning counts as a failure, because TLC only warns of an EXCEPT on a field that does not
   * exist, and then ignores the update.
   */
  private static boolean isComplaint(Message message) {
    return List.of(MP.ERROR, MP.TLCBUG, MP.WARNING).contains(message.getMessageClass());
  }

  private static String complaints() {
    return messages()
        .filter(message -> message.getMessageClass() == MP.WARNING)
        .map(message -> MP.getMessage(MP.NONE, message.getMessageCode(), message.getParameters()))
        .distinct()
        .limit(3)
        .collect(joining("\n"));
  }

  static Search.State asSearchState(TLCState state) {
    return state instanceof CompiledState compiled
        ? compiled
        : name -> Conversion.fromTlc(state.lookup(name));
  }

  @Override
  public void writeState(TLCState initial) {
    initialStates++;
    frontier.add(new Waiting<>(initial, search.initial()));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // TLC's equality would compare whole states.
  public void writeState(TLCState from, TLCState to, boolean isNew, Action action) {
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

  // TLC calls the other overloads only for stuttering steps and for its liveness graph.

  @Override
  public void writeState(TLCState from, TLCState to, boolean isNew) {}

  @Override
  public void writeState(TLCState from, TLCState to, boolean isNew, Visualization look) {}

  @Override
  public void writeState(
      TLCState from, TLCState to, BitVector checks, int start, int length, boolean isNew) {}

  @Override
  public void writeState(
      TLCState from,
      TLCState to,
      BitVector checks,
      int start,
      int length,
      boolean isNew,
      Visualization look) {}

  @Override
  public void close() {}

  @Override
  public String getDumpFileName() {
    return "";
  }

  @Override
  public boolean isNoop() {
    return true;
  }

  @Override
  public boolean isDot() {
    return false;
  }

  @Override
  public void snapshot() {}

  /**
   * A model checker whose queue stays in memory. A state that was read back from disk would no
   * longer share its parts with other states.
   */
  private static final class InMemory extends ModelChecker {
    InMemory(ITool tool, String metadata, IStateWriter writer) throws IOException {
      super(
          tool,
          metadata,
          writer,
          false,
          null,
          new FPSetConfiguration(0.1),
          System.currentTimeMillis());
      theStateQueue.finishAll();
      theStateQueue = new MemStateQueue(metadata);
      workers[0] = trace.addWorker(new Worker(0, this, metadata, tool.getRootName()));
    }
  }
}
