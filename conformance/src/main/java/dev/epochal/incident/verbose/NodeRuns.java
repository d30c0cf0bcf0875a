package dev.epochal.incident.verbose;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A node, with its runs from the oldest on. */
record NodeRuns(String name, NodeLog log, List<Run> runs) {
  /** The nodes of a file. Runs that overlap, in the file or in time, are of different nodes. */
  static List<NodeRuns> in(NodeLog log, String name) {
    List<NodeRuns> nodes = new ArrayList<>(List.of(new NodeRuns(name, log, new ArrayList<>())));
    for (Run run : log.runs.all) {
      NodeRuns node = nodes.stream().filter(each -> each.mayGoOnWith(run)).findFirst().orElse(null);
      if (node == null) {
        node = new NodeRuns(name + "." + (nodes.size() + 1), log, new ArrayList<>());
        nodes.add(node);
      }
      node.runs.add(run);
    }
    return nodes;
  }

  /** Its steps. This ends its runs, so it is called once. */
  List<Event> steps() {
    return runs.stream().flatMap(run -> run.transcript.end(name, run.last).stream()).toList();
  }

  /** Why it may have done anything without a trace, if so. */
  Optional<String> silence() {
    String node = (runs.isEmpty() ? log.file : runs.get(0).first.place()) + ": the node";
    if (runs.stream().noneMatch(run -> run.showsDetail)) {
      return Optional.of(
          node
              + " logs no message about tables, so what it did is not known. If the file is whole,"
              + " that category was off. "
              + VerboseLog.SETTING);
    }
    return runs.stream().anyMatch(run -> run.transcript.showsAStep())
        ? Optional.empty()
        : Optional.of(
            node
                + " shows no create, drop, pickup or step-up. If it made any, its file ends early."
                + " If it made none, leave it out.");
  }

  private boolean mayGoOnWith(Run run) {
    Message end = runs.isEmpty() ? null : runs.get(runs.size() - 1).last;
    return end == null
        || (end.place().precedes(run.first.place()) && end.micros() <= run.first.micros());
  }
}
