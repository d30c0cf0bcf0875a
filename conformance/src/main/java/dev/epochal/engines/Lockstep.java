package dev.epochal.engines;

import static java.util.Objects.requireNonNull;

import dev.epochal.history.Fields;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.support.NoVerdict;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Makes each of the spec's calls on an engine, and says whether the two still agree. */
public final class Lockstep {
  /** The comparison for an engine that shows only a part of its state, as a driver may. */
  public interface Comparison {
    /** Makes the call, and gives the fields in which the engine then differs from the spec. */
    List<Fields.Difference> after(Move move, Observation spec);
  }

  private final @Nullable Engine engine;
  private final @Nullable Comparison narrower;

  private Lockstep(@Nullable Engine engine, @Nullable Comparison narrower) {
    this.engine = engine;
    this.narrower = narrower;
  }

  /** Starts with an engine in its initial state. With null, nothing ever differs. */
  public static Lockstep with(@Nullable Engine engine) {
    return new Lockstep(engine, null);
  }

  public static Lockstep by(Comparison narrower) {
    return new Lockstep(null, narrower);
  }

  /** A lockstep with a copy of the engine, which must be {@link Engine.Copyable}. */
  public Lockstep copy() {
    return with(((Engine.Copyable) requireNonNull(engine)).copy());
  }

  /** Makes a call, and gives the spec's value and the engine's of each field that differs. */
  public List<Fields.Difference> step(Move move, long id, Observation spec) {
    if (engine == null) {
      return narrower == null ? List.of() : narrower.after(move, spec);
    }
    Observation actual = engine.apply(move, id);
    if (spec.agreesWith(actual)) {
      return List.of();
    }
    List<Fields.Difference> differences = Fields.differences(spec, actual);
    // Some differences show in no field, such as an empty list of entries against none.
    return differences.isEmpty()
        ? List.of(new Fields.Difference("state", spec.toString(), actual.toString()))
        : differences;
  }

  /** Makes a call and compares digests. If there is no digest of the spec's, the two agree. */
  public boolean agrees(Move move, long id, OptionalLong digest) {
    if (digest.isEmpty()) {
      requireNonNull(engine).apply(move, id);
      return true;
    }
    return requireNonNull(engine).digestAfter(move, id) == digest.getAsLong();
  }

  /** Makes a trace's calls, as far as the first on which the engine differs. */
  public Optional<Mismatch> follow(Trace trace) {
    for (int i = 0; i < trace.events().size(); i++) {
      Trace.Event event = trace.events().get(i);
      List<Fields.Difference> differences = step(event.move(), event.id(), event.observed());
      if (!differences.isEmpty()) {
        return Optional.of(Mismatch.of(trace.history().moves().subList(0, i + 1), differences));
      }
    }
    return Optional.empty();
  }

  /** Finds the first mismatch in a history that is known to have one. */
  public Mismatch mismatchAlong(List<Move> moves, Judge judge) {
    String flaky = "the engine disagreed with the spec, but not when the history was run again";
    Trace trace = judge.trace(new History(moves, Mode.MIXED));
    return follow(trace).orElseThrow(() -> new NoVerdict(flaky));
  }
}
