package dev.epochal.history.scenario;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Argument;
import dev.epochal.history.BegunCalls;
import dev.epochal.history.History;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the lines of a scenario that are valid, but pass whatever the engine does. */
public final class ScenarioLint {
  private ScenarioLint() {}

  public static List<String> warnings(Scenario scenario) {
    Set<String> tables = History.tables(scenario.history().moves());
    BegunCalls begun = new BegunCalls();
    List<String> warnings = new ArrayList<>();
    for (Scenario.Line line : scenario.lines()) {
      Consumer<String> warn =
          why ->
              warnings.add(scenario.source() + ":" + line.number() + ": " + Words.printable(why));
      if (line instanceof Scenario.Act act) {
        check(act, begun, warn);
      } else if (line instanceof Scenario.Expect expect
          && !expect.table().isEmpty()
          && !tables.contains(expect.table())) {
        String table = Cursor.brief(expect.table());
        warn.accept("no call names the table " + table + "." + Words.suggestion(table, tables));
      }
    }
    return warnings;
  }

  private static void check(Scenario.Act act, BegunCalls begun, Consumer<String> warn) {
    boolean blocked = act.outcomes().contains(Outcome.Kind.BLOCKED);
    begun.missedBy(act.move(), blocked).map(why -> why + ", so it does nothing.").ifPresent(warn);
    Call call = act.move().call();
    if (call.table() != null && call.table().contains("->")) {
      String table = Cursor.brief(call.table());
      warn.accept(table + " is read as one name. An outcome needs a space before ->.");
    } else if (call.op() == Op.SET && Argument.givenIn(call).isEmpty()) {
      warn.accept("this set gives no value.");
    }
  }
}
