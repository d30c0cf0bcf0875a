package dev.epochal.slicing;

import dev.epochal.history.Sort;
import java.util.List;
import java.util.Map;

/**
 * All that the world holds of one table, with each number replaced by its index among the table's
 * own numbers. Tables of one shape differ only in the numbers that the indexes stand for.
 *
 * @param cells the cells that are not blank
 * @param sorts the sort of each index. Within a sort, a higher index stands for a higher number
 * @param trimmed whether operations have been trimmed from the table's log
 */
record TableShape(Map<Place, Object> cells, List<Sort.Plain> sorts, boolean trimmed) {
  static final TableShape BLANK = new TableShape(Map.of(), List.of(), false);

  /** Where a cell is: in a field of one node, or with node -1 in a field that all nodes share. */
  record Place(int node, PerTableField field) {
    static Place of(int node, PerTableField field) {
      return new Place(field.isShared ? -1 : node, field);
    }
  }

  Object cell(int node, PerTableField field) {
    return cells.getOrDefault(Place.of(node, field), field.blank);
  }
}
