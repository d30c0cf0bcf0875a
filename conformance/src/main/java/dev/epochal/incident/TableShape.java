package dev.epochal.incident;

import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.Num.Space;
import java.util.List;
import java.util.Map;

/**
 * All that the world holds of one table, with each number replaced by its index among the table's
 * own. Tables of one shape differ only in what the indexes stand for.
 *
 * @param cells those that are not blank
 * @param spaces the space of each index. Within a space, indexes rise with their numbers
 * @param trimmed whether {@link Trim} has taken operations from its log
 */
record TableShape(Map<Place, Object> cells, List<Space> spaces, boolean trimmed) {
  static final TableShape BLANK = new TableShape(Map.of(), List.of(), false);

  /** A field of one node, or of none if it is common to all. */
  record Place(int node, ByTable field) {
    static Place of(int node, ByTable field) {
      return new Place(field.isCommon() ? -1 : node, field);
    }
  }

  Object cell(int node, ByTable field) {
    return cells.getOrDefault(Place.of(node, field), field.blank());
  }
}
