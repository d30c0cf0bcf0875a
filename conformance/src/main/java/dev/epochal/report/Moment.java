package dev.epochal.report;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.history.Fields;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The open nodes and shared storage, between two steps. */
public record Moment(Map<String, NodeState> nodes, Checkpoint shared) {
  /** The moment before each step from the given one on, and the one after the last. */
  public static List<Moment> of(Trace trace, int from) {
    List<Moment> moments = new ArrayList<>();
    Map<String, NodeState> nodes = new HashMap<>();
    Checkpoint shared = Checkpoint.EMPTY;
    for (int i = 0; i <= trace.events().size(); i++) {
      if (i > 0) {
        Trace.Event event = trace.events().get(i - 1);
        nodes.compute(event.move().node(), (name, before) -> event.observed().node());
        shared = event.observed().shared();
      }
      if (i >= from) {
        moments.add(new Moment(Map.copyOf(nodes), shared));
      }
    }
    return moments;
  }

  /** The fields that the step after this moment changed. */
  List<Fields.Difference> changedBy(Trace.Event event) {
    Observation after = event.observed();
    Observation before =
        new Observation(after.outcome(), after.guard(), nodes.get(event.move().node()), shared);
    return Fields.differences(Fields.of(before), Fields.of(after));
  }
}
