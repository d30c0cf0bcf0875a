package dev.epochal.engines;

import dev.epochal.engine.NodeState;
import dev.epochal.history.Flaw;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scenario run on the spec and on an engine, which are compared with each other and with it.
 *
 * @param failure the first thing that went wrong, starting with its file and line. It is empty if
 *     the scenario passed
 */
public record ScenarioRun(Scenario scenario, Trace trace, List<String> failure) {

  /** Takes the spec and an engine through a scenario together. */
  public interface Player {
    /** Makes the next call on both, and reports each difference between them as a sentence. */
    Trace.Event make(Scenario.Act act, Consumer<String> differences);

    /** The present value of what an {@code expect} line asks about. */
    String read(Scenario.Expect expect);
  }

  /** Runs a scenario on the spec and on an engine, or with null on the spec alone. */
  public static ScenarioRun of(Scenario scenario, Judge judge, @Nullable Engine engine) {
    return comparing(scenario, judge, Lockstep.with(engine), calls -> {});
  }

  /** Runs a scenario on a whole world, and keeps the state after every call. */
  public static ScenarioRun comparing(
      Scenario scenario, Judge judge, Lockstep engine, IntConsumer progress) {
    synchronized (judge) {
      WholeWorld world = WholeWorld.reusingIds(judge, scenario.history());
      return play(scenario, judge, new WholePlayer(world, engine), progress);
    }
  }

  /** Plays the lines up to the first that fails. {@code progress} gets the number of calls made. */
  public static ScenarioRun play(
      Scenario scenario, Judge judge, Player player, IntConsumer progress) {
    requireKnownPromises(scenario, judge);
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
          String aspect = (expect.aspect().word() + " " + expect.table()).strip();
          String subject = aspect + " of " + Objects.toString(expect.node(), "shared");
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

  /** This run, with one more sentence about its failure. */
  public ScenarioRun adding(String sentence) {
    return new ScenarioRun(
        scenario, trace, Stream.concat(failure.stream(), Stream.of(sentence)).toList());
  }

  private static void requireKnownPromises(Scenario scenario, Judge judge) {
    Set<String> promises = judge.catalog().promises().keySet();
    for (Scenario.Line line : scenario.lines()) {
      if (line instanceof Scenario.Breaks breaks && !promises.contains(breaks.promise())) {
        throw BadInput.at(
            scenario.source(), line.number(), Words.unknown("promise", breaks.promise(), promises));
      }
    }
  }

  private record WholePlayer(WholeWorld world, Lockstep engine) implements Player {
    @Override
    public Trace.Event make(Scenario.Act act, Consumer<String> differences) {
      Trace.Event event = world.event(act.move());
      Mismatch.describe(engine.step(event.move(), event.id(), event.observed()))
          .forEach(differences);
      return event;
    }

    @Override
    public String read(Scenario.Expect expect) {
      List<String> tables = List.of(expect.table());
      NodeState node = expect.node() == null ? null : world.node(expect.node(), tables);
      return expect.aspect().read(node, world.shared(tables), expect.table());
    }
  }
}
