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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scenario run on the spec and on an engine, which are compared with each other and with it.
 *
 * @param failure what went wrong first, from its place in the file on; nothing if it passed
 */
public record ScenarioRun(Scenario scenario, Trace trace, List<String> failure) {

  /** Runs on the spec alone if there is no engine. */
  public static ScenarioRun of(Scenario scenario, Judge judge, @Nullable Engine engine) {
    return comparing(scenario, judge, Lockstep.with(engine));
  }

  public static ScenarioRun comparing(Scenario scenario, Judge judge, Lockstep engine) {
    requireKnownNames(scenario, judge);
    Trace trace = judge.trace(scenario.history());
    Map<String, NodeState> nodes = new HashMap<>();
    Checkpoint shared = Checkpoint.EMPTY;
    List<Flaw> flaws = List.of();
    int done = 0;
    for (Scenario.Line line : scenario.lines()) {
      List<String> wrong = new ArrayList<>();
      if (line instanceof Scenario.Act act) {
        Trace.Event event = trace.events().get(done++);
        Observation observed = event.observed();
        nodes.compute(act.move().node(), (name, before) -> observed.node());
        shared = observed.shared();
        flaws = event.flaws();
        wrong.addAll(Mismatch.describe(engine.step(event)));
        if (!act.accepts(observed)) {
          wrong.add(0, "expected " + act.expected() + ", but the outcome is " + observed.result());
        }
      } else if (line instanceof Scenario.Expect expect) {
        String found =
            expect
                .aspect()
                .read(
                    expect.node() == null ? null : nodes.get(expect.node()),
                    shared,
                    expect.table());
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
        return new ScenarioRun(
            scenario,
            new Trace(trace.events().subList(0, done), trace.mode(), trace.loopStart()),
            wrong);
      }
    }
    return new ScenarioRun(scenario, trace, List.of());
  }

  public boolean passed() {
    return failure.isEmpty();
  }

  private static void requireKnownNames(Scenario scenario, Judge judge) {
    Set<String> promises = judge.catalog().promises().keySet();
    for (Scenario.Line line : scenario.lines()) {
      if (line instanceof Scenario.Breaks breaks && !promises.contains(breaks.promise())) {
        throw BadInput.at(
            scenario.source(), line.number(), Words.unknown("promise", breaks.promise(), promises));
      }
    }
  }
}
