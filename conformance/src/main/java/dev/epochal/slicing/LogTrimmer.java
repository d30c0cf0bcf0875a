package dev.epochal.slicing;

import static dev.epochal.slicing.PerTableField.COVERED;
import static dev.epochal.slicing.PerTableField.LOG;
import static dev.epochal.slicing.PerTableField.PROGRESS;

import dev.epochal.slicing.TableShape.Place;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Removes a table's oldest create and drop from its log, once the newest checkpoint and every open
 * node have passed the next create. Otherwise each reuse of a name would make its calls cost more.
 */
final class LogTrimmer {
  // The fields of a node's progress that count operations of the log.
  private static final List<String> REACHED = List.of("applied", "published", "covered");
  private static final List<String> REACHED_OR_UNSET = List.of("earlier", "begun");

  /** A node or a checkpoint has gone back to an operation that was removed. */
  static final class TrimmedTooEarly extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final Map<Place, Object> cells;

  LogTrimmer(Map<Place, Object> cells) {
    this.cells = cells;
  }

  /** Trims the cells as far as these open nodes allow, and says whether it removed anything. */
  boolean run(Collection<Integer> open) {
    boolean trimmed = false;
    while (covered() > 2 && areDueBeforeThird() && open.stream().allMatch(this::isPast)) {
      cells.put(Place.of(0, LOG), log().subList(2, log().size()));
      cells.put(Place.of(0, COVERED), covered() - 2);
      open.forEach(this::shift);
      trimmed = true;
    }
    return trimmed;
  }

  /** Throws unless the checkpoint and these nodes are still past all that was removed. */
  void requireAhead(Collection<Integer> nodes) {
    if (covered() == 0 || !nodes.stream().allMatch(node -> hasReached(node, 1))) {
      throw new TrimmedTooEarly();
    }
  }

  /**
   * Whether the first two operations are due whenever the third is. If so, removing them does not
   * change what is due at any epoch.
   */
  private boolean areDueBeforeThird() {
    long third = TypedNumber.valueOf(PlainValues.field(log().get(2), "epoch"));
    return log().subList(0, 2).stream()
        .allMatch(
            op ->
                PlainValues.field(op, "legacy").equals(true)
                    || (PlainValues.field(op, "epoch") instanceof TypedNumber epoch
                        && epoch.value() <= third));
  }

  private boolean isPast(int node) {
    Object progress = cell(node, PROGRESS);
    return hasReached(node, 3)
        && REACHED_OR_UNSET.stream()
            .map(name -> PlainValues.count(progress, name))
            .allMatch(count -> count == 0 || count > 2)
        && unbuilt(progress).allMatch(create -> (Integer) create.get(0) > 2);
  }

  private boolean hasReached(int node, int count) {
    return REACHED.stream()
        .allMatch(name -> PlainValues.count(cell(node, PROGRESS), name) >= count);
  }

  private void shift(int node) {
    Map<Object, Object> progress = PlainValues.copy(cell(node, PROGRESS));
    Stream.concat(REACHED.stream(), REACHED_OR_UNSET.stream())
        .forEach(name -> progress.put(name, Math.max(0, PlainValues.count(progress, name) - 2)));
    progress.put(
        "unbuilt",
        unbuilt(progress)
            .map(create -> List.of((Integer) create.get(0) - 2, create.get(1)))
            .collect(Collectors.toSet()));
    cells.put(Place.of(node, PROGRESS), progress);
  }

  private static Stream<List<?>> unbuilt(Object progress) {
    return ((Set<?>) PlainValues.field(progress, "unbuilt"))
        .stream().map(create -> (List<?>) create);
  }

  private List<?> log() {
    return (List<?>) cell(0, LOG);
  }

  private int covered() {
    return (Integer) cell(0, COVERED);
  }

  private Object cell(int node, PerTableField field) {
    return cells.getOrDefault(Place.of(node, field), field.blank);
  }
}
