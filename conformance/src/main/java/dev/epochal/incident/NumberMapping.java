package dev.epochal.incident;

import dev.epochal.engine.Epochs;
import dev.epochal.history.Fields;
import dev.epochal.history.Sort;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Matches the numbers in a log with the spec's. A recorder chooses its own ids and sequence
 * numbers, so the first line that shows one fixes the match, and later lines must agree with it.
 */
final class NumberMapping {
  private record Id(String table, long id) {}

  private final Map<Id, Long> ids = new HashMap<>();
  private final Set<Id> taken = new HashSet<>();

  /** The matches so far, for each sort whose numbers are matched by their order. */
  private final Map<Sort.Plain, NavigableMap<Long, Long>> ordered = new EnumMap<>(Sort.Plain.class);

  private final NavigableMap<Long, Long> seqs = new TreeMap<>(Map.of(0L, 0L));

  /** For the state of another run, name EPOCH and TS, so that those need only keep their order. */
  NumberMapping(Sort.Plain... alsoByOrder) {
    ordered.put(Sort.Plain.SEQUENCE, seqs);
    for (Sort.Plain sort : alsoByOrder) {
      NavigableMap<Long, Long> reserved = new TreeMap<>(Long::compareUnsigned);
      reserved.putAll(Map.of(Epochs.NONE, Epochs.NONE, Epochs.UNPUBLISHED, Epochs.UNPUBLISHED));
      ordered.put(sort, reserved);
    }
  }

  /**
   * Spells what the log may show for a number of the spec. If the number that was seen is allowed,
   * the result is that number, and the match is remembered.
   */
  String allowed(Sort.Plain sort, String table, long spec, long seen) {
    NavigableMap<Long, Long> known =
        ordered.get(sort == Sort.Plain.ENTRY_EPOCH ? Sort.Plain.EPOCH : sort);
    if (known != null) {
      return inOrder(known, spec, seen);
    }
    return sort == Sort.Plain.ID ? id(table, spec, seen) : Fields.number(spec);
  }

  private String id(String table, long spec, long seen) {
    Long known = spec == 0 ? Long.valueOf(0) : ids.get(new Id(table, spec));
    if (known != null) {
      return Fields.number(known);
    } else if (seen == 0 || !taken.add(new Id(table, seen))) {
      return "a new id";
    }
    ids.put(new Id(table, spec), seen);
    return Fields.number(seen);
  }

  private static String inOrder(NavigableMap<Long, Long> mapping, long spec, long seen) {
    Long known = mapping.get(spec);
    if (known != null) {
      return Fields.number(known);
    }
    long below = mapping.headMap(spec, false).lastEntry().getValue();
    Map.Entry<Long, Long> above = mapping.higherEntry(spec);
    if (Long.compareUnsigned(seen, below) <= 0) {
      return "a number above " + Long.toUnsignedString(below);
    } else if (above != null && Long.compareUnsigned(seen, above.getValue()) >= 0) {
      return "a number below " + Fields.number(above.getValue());
    }
    mapping.put(spec, seen);
    return Fields.number(seen);
  }

  /** Whether the log has used this number for a checkpoint strictly between two of the spec's. */
  boolean isBetween(String seen, long older, long newer) {
    return older < newer
        && seqs.subMap(older, false, newer, false).values().stream()
            .anyMatch(seq -> Fields.number(seq).equals(seen));
  }
}
