package dev.epochal.incident;

import static dev.epochal.incident.Layout.ByTable.COVERED;
import static dev.epochal.incident.Layout.ByTable.LOG;
import static dev.epochal.incident.Layout.ByTable.PROGRESS;

import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.TableShape.Place;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes a table's oldest create and drop from its log once the newest checkpoint and every open
 * node are past the create after them. A name that is used again and again then costs no more each
 * time.
 */
final class Trim {
  private static final List<String> REACHED = List.of("applied", "published", "covered");
  private static final List<String> REACHED_OR_UNSET = List.of("earlier", "begun");

  /** A node or a checkpoint went back to before what was trimmed. */
  static final class TooEager extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final Map<Place, Object> cells;

  Trim(Map<Place, Object> cells) {
    this.cells = cells;
  }

  /** Whether it trimmed anything. */
  boolean run(Collection<Integer> open) {
    boolean trimmed = false;
    while (covered() > 2 && risesToThird() && open.stream().allMatch(this::isPast)) {
      cells.put(Place.of(0, LOG), log().subList(2, log().size()));
      cells.put(Place.of(0, COVERED), covered() - 2);
      open.forEach(this::shift);
      trimmed = true;
    }
    return trimmed;
  }

  /** Checks a log that was trimmed, after a call that left these nodes with a place in it. */
  void requireAhead(Collection<Integer> placed) {
    if (covered() == 0 || !placed.stream().allMatch(node -> hasReached(node, 1))) {
      throw new TooEager();
    }
  }

  /** Whatever the first two operations would say about an epoch, the third says too. */
  private boolean risesToThird() {
    long third = Num.valueOf(Trees.field(log().get(2), "epoch"));
    return log().subList(0, 2).stream()
        .allMatch(
            op ->
                Trees.field(op, "legacy").equals(true)
                    || (Trees.field(op, "epoch") instanceof Num epoch && epoch.value() <= third));
  }

  private boolean isPast(int node) {
    Object progress = cell(node, PROGRESS);
    return hasReached(node, 3)
        && REACHED_OR_UNSET.stream()
            .map(name -> Trees.count(progress, name))
            .allMatch(count -> count == 0 || count > 2)
        && unbuilt(progress).allMatch(create -> (Integer) create.get(0) > 2);
  }

  private boolean hasReached(int node, int count) {
    return REACHED.stream().allMatch(name -> Trees.count(cell(node, PROGRESS), name) >= count);
  }

  private void shift(int node) {
    Map<Object, Object> progress = Trees.copy(cell(node, PROGRESS));
    Stream.concat(REACHED.stream(), REACHED_OR_UNSET.stream())
        .forEach(name -> progress.put(name, Math.max(0, Trees.count(progress, name) - 2)));
    progress.put(
        "unbuilt",
        unbuilt(progress)
            .map(create -> List.of((Integer) create.get(0) - 2, create.get(1)))
            .collect(Collectors.toSet()));
    cells.put(Place.of(node, PROGRESS), progress);
  }

  private static Stream<List<?>> unbuilt(Object progress) {
    return ((Set<?>) Trees.field(progress, "unbuilt")).stream().map(create -> (List<?>) create);
  }

  private List<?> log() {
    return (List<?>) cell(0, LOG);
  }

  private int covered() {
    return (Integer) cell(0, COVERED);
  }

  private Object cell(int node, ByTable field) {
    return cells.getOrDefault(Place.of(node, field), field.blank());
  }
}
