package dev.epochal.history.scenario;

import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Argument;
import dev.epochal.history.BegunCalls;
import dev.epochal.history.Move;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the lines of a scenario that are valid, but pass whatever the engine does. */
public final class ScenarioLint {
  private final Scenario scenario;
  private final Set<String> tables = new HashSet<>();
  private final BegunCalls begun = new BegunCalls();
  private final List<String> warnings = new ArrayList<>();

  private ScenarioLint(Scenario scenario) {
    this.scenario = scenario;
    for (Move move : scenario.history().moves()) {
      if (move.call().table() != null) {
        tables.add(move.call().table());
      }
      if (move.given() != null) {
        tables.addAll(move.given().tables().keySet());
      }
    }
  }

  public static List<String> warnings(Scenario scenario) {
    ScenarioLint lint = new ScenarioLint(scenario);
    for (Scenario.Line line : scenario.lines()) {
      if (line instanceof Scenario.Act act) {
        lint.check(act);
      } else if (line instanceof Scenario.Expect expect) {
        lint.check(expect);
      }
    }
    return lint.warnings;
  }

  private void check(Scenario.Act act) {
    Move move = act.move();
    String table = move.call().table();
    begun
        .missedBy(move, act.outcomes().contains(Outcome.Kind.BLOCKED))
        .ifPresent(cause -> warn(act, cause + ", so it does nothing."));
    if (table != null && table.contains("->")) {
      warn(act, Cursor.brief(table) + " is read as one name. An outcome needs a space before ->.");
    }
    if (move.call().op() == Op.SET && Argument.givenIn(move.call()).isEmpty()) {
      warn(act, "this set gives no value.");
    }
  }

  private void check(Scenario.Expect expect) {
    if (!expect.table().isEmpty() && !tables.contains(expect.table())) {
      String table = Cursor.brief(expect.table());
      warn(expect, "no call names the table " + table + "." + Words.suggestion(table, tables));
    }
  }

  private void warn(Scenario.Line line, String cause) {
    warnings.add(scenario.source() + ":" + line.number() + ": " + Words.printable(cause));
  }
}
