package dev.epochal.engines;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.history.Flaw;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A scenario run on the spec and on an engine, which are compared with each other and with it.
 *
 * @param failure what went wrong first, from its place in the file on; nothing if it passed
 */
public record ScenarioRun(Scenario scenario, Trace trace, List<String> failure) {

  /** The spec and an engine, taken through a scenario together. */
  public interface Player {
    /** Makes the next call on both, and tells of each difference between them in a sentence. */
    Trace.Event make(Scenario.Act act, Consumer<String> differences);

    /** What an expectation finds now. */
    String read(Scenario.Expect expect);
  }

  /** Runs on the spec alone if there is no engine. */
  public static ScenarioRun of(Scenario scenario, Judge judge, @Nullable Engine engine) {
    return comparing(scenario, judge, Lockstep.with(engine));
  }

  public static ScenarioRun comparing(Scenario scenario, Judge judge, Lockstep engine) {
    return comparing(scenario, judge, engine, (stage, calls) -> {});
  }

  /** Shows the spec every table at every call, and keeps every state. */
  public static ScenarioRun comparing(
      Scenario scenario, Judge judge, Lockstep engine, ObjIntConsumer<String> progress) {
    requireKnownNames(scenario, judge);
    Trace trace = judge.tryOut(scenario.history(), calls -> progress.accept("judged", calls));
    return played(scenario, new Traced(trace, engine), calls -> progress.accept("compared", calls));
  }

  /** Goes through the lines, as far as the first that is not met. */
  public static ScenarioRun played(Scenario scenario, Player player, IntConsumer progress) {
    List<Trace.Event> events = new ArrayList<>();
    List<Flaw> flaws = List.of();
    List<String> wrong = new ArrayList<>();
    for (Scenario.Line line : scenario.lines()) {
      if (line instanceof Scenario.Act act) {
        Trace.Event event = player.make(act, wrong::add);
        events.add(event);
        progress.accept(events.size());
        Observation observed = event.observed();
        flaws = event.flaws();
        if (!act.accepts(observed)) {
          wrong.add(0, "expected " + act.expected() + ", but the outcome is " + observed.result());
        }
      } else if (line instanceof Scenario.Expect expect) {
        String found = player.read(expect);
        if (!found.equals(expect.value())) {
          String subject =
              (expect.aspect().word() + " " + expect.table()).strip()
                  + " of "
                  + Objects.toString(expect.node(), "shared");
          wrong.add("expected " + subject + " to be " + expect.value() + ", but it is " + found);
        }
      } else if (line instanceof Scenario.Breaks breaks
          && flaws.stream().noneMatch(flaw -> flaw.promise().equals(breaks.promise()))) {
        wrong.add("expected the call to break " + breaks.promise() + ", but it does not");
      }
      if (!wrong.isEmpty()) {
        wrong.set(0, scenario.source() + ":" + line.number() + ": " + wrong.get(0));
        break;
      }
    }
    return new ScenarioRun(
        scenario, new Trace(events, scenario.mode(), OptionalInt.empty()), wrong);
  }

  public boolean passed() {
    return failure.isEmpty();
  }

  public static void requireKnownNames(Scenario scenario, Judge judge) {
    Set<String> promises = judge.catalog().promises().keySet();
    for (Scenario.Line line : scenario.lines()) {
      if (line instanceof Scenario.Breaks breaks && !promises.contains(breaks.promise())) {
        throw BadInput.at(
            scenario.source(), line.number(), Words.unknown("promise", breaks.promise(), promises));
      }
    }
  }

  /** An engine that follows what the spec has already run. */
  private static final class Traced implements Player {
    private final Iterator<Trace.Event> events;
    private final Lockstep engine;
    private final Map<String, NodeState> nodes = new HashMap<>();
    private Checkpoint shared = Checkpoint.EMPTY;

    Traced(Trace trace, Lockstep engine) {
      this.events = trace.events().iterator();
      this.engine = engine;
    }

    @Override
    public Trace.Event make(Scenario.Act act, Consumer<String> differences) {
      Trace.Event event = events.next();
      nodes.compute(act.move().node(), (name, before) -> event.observed().node());
      shared = event.observed().shared();
      Mismatch.describe(engine.step(event)).forEach(differences);
      return event;
    }

    @Override
    public String read(Scenario.Expect expect) {
      NodeState node = expect.node() == null ? null : nodes.get(expect.node());
      return expect.aspect().read(node, shared, expect.table());
    }
  }
}
