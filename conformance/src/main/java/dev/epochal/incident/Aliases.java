package dev.epochal.incident;

import dev.epochal.engine.Epochs;
import dev.epochal.history.Fields;
import dev.epochal.incident.Num.Space;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * The recorder's ids and sequence numbers for the spec's. The first sight of one fixes it. Each
 * method gives what the log may show, which is what it does show if that is allowed.
 */
final class Aliases {
  private record Id(String table, long id) {}

  private final Map<Id, Long> ids = new HashMap<>();
  private final Set<Id> taken = new HashSet<>();
  private final NavigableMap<Long, Long> seqs = new TreeMap<>(Map.of(0L, 0L));
  private final Map<Space, NavigableMap<Long, Long>> values = new EnumMap<>(Space.class);

  /** For state from another run, whose epochs and timestamps need only be in the same order. */
  static Aliases ofAllNumbers() {
    Aliases aliases = new Aliases();
    for (Space space : List.of(Space.EPOCH, Space.TS)) {
      NavigableMap<Long, Long> reserved = new TreeMap<>(Long::compareUnsigned);
      reserved.putAll(Map.of(Epochs.NONE, Epochs.NONE, Epochs.UNPUBLISHED, Epochs.UNPUBLISHED));
      aliases.values.put(space, reserved);
    }
    return aliases;
  }

  String id(String table, long spec, long seen) {
    Long known = spec == 0 ? Long.valueOf(0) : ids.get(new Id(table, spec));
    if (known != null) {
      return Fields.number(known);
    } else if (seen == 0 || !taken.add(new Id(table, seen))) {
      return "a new id";
    }
    ids.put(new Id(table, spec), seen);
    return Fields.number(seen);
  }

  String seq(long spec, long seen) {
    return inOrder(seqs, spec, seen);
  }

  /** An epoch or a timestamp. */
  String value(Space space, long spec, long seen) {
    NavigableMap<Long, Long> known = values.get(space);
    return known == null ? Fields.number(spec) : inOrder(known, spec, seen);
  }

  private static String inOrder(NavigableMap<Long, Long> aliases, long spec, long seen) {
    Long known = aliases.get(spec);
    if (known != null) {
      return Fields.number(known);
    }
    long below = aliases.headMap(spec, false).lastEntry().getValue();
    Map.Entry<Long, Long> above = aliases.higherEntry(spec);
    if (Long.compareUnsigned(seen, below) <= 0) {
      return "a number above " + Long.toUnsignedString(below);
    } else if (above != null && Long.compareUnsigned(seen, above.getValue()) >= 0) {
      return "a number below " + Fields.number(above.getValue());
    }
    aliases.put(spec, seen);
    return Fields.number(seen);
  }

  /** Whether the log has shown this for a checkpoint strictly between two of the spec's. */
  boolean isBetween(String seen, long older, long newer) {
    return older < newer
        && seqs.subMap(older, false, newer, false).values().stream()
            .anyMatch(seq -> Fields.number(seq).equals(seen));
  }
}
