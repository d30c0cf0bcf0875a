package dev.epochal.incident.verbose;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One node and the runs of its process, oldest first. */
record NodeRuns(String name, NodeLog log, List<Run> runs) {
  /**
   * Groups the runs of a file into nodes. Runs that overlap, in the file or in time, belong to
   * different nodes.
   */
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

  /** Returns the node's steps. This adds a close to each run, so it must be called only once. */
  List<Event> steps() {
    return runs.stream().flatMap(run -> run.builder.end(name, run.last).stream()).toList();
  }

  /** Returns a message if the node's log shows too little to tell what the node did. */
  Optional<String> silence() {
    String node = (runs.isEmpty() ? log.file : runs.get(0).first.place()) + ": the node";
    if (runs.stream().noneMatch(run -> run.showsDetail)) {
      return Optional.of(
          node
              + " logs no message about tables, so what it did is not known. If the file is whole,"
              + " that category was off. "
              + VerboseLog.SETTING);
    }
    return runs.stream().anyMatch(run -> run.builder.showsAStep())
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
