package dev.epochal.driver;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Op;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.support.MalformedLine;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The calls that a driver can make and the fields that it can show, as its hello lists them. */
final class Capabilities {
  /** A driver lists this among its calls if it can pick up a checkpoint that it is given. */
  static final String GIVEN = "given";

  static final List<String> CALLS = Stream.concat(Calls.NAMES.stream(), Stream.of(GIVEN)).toList();

  /** Names such as {@code set.stable_ts}, for a driver whose set takes only some arguments. */
  private static final List<String> SINGLE_MARKS =
      Argument.MARKS.stream().map(Capabilities::single).toList();

  private static final String SET = "set";

  /** The dotted name of every field. A record comes before its own fields. */
  static final List<String> FIELDS =
      Stream.of(Stream.of("guard"), paths(Schema.NODE, ""), paths(Schema.CHECKPOINT, "shared."))
          .flatMap(paths -> paths)
          .toList();

  private final Set<String> calls;

  /** The fields that the driver listed, and the records that enclose them. */
  private final Set<String> fields = new HashSet<>();

  Capabilities(Collection<String> calls, Collection<String> fields) {
    this.calls = new HashSet<>(calls);
    if (calls.contains(SET)) {
      this.calls.addAll(SINGLE_MARKS);
    } else if (SINGLE_MARKS.stream().anyMatch(calls::contains)) {
      this.calls.add(SET);
    }
    for (String field : fields) {
      for (String path = field; this.fields.add(path); ) {
        path = StringUtils.substringBeforeLast(path, ".");
      }
    }
    // A supplied checkpoint must use the engine's own ids, so the driver has to show all of them.
    if (!this.fields.containsAll(
        List.of("tables.stable.id", "queue.id", "last.tables.id", "shared.tables.id"))) {
      this.calls.remove(GIVEN);
    }
  }

  static Capabilities read(JsonNode hello) {
    if (JsonValues.unsigned(hello.path("protocol"), "protocol") != DriverMessages.PROTOCOL) {
      throw new MalformedLine("protocol must be " + DriverMessages.PROTOCOL);
    }
    List<String> calls = Stream.concat(CALLS.stream(), SINGLE_MARKS.stream()).toList();
    return new Capabilities(names(hello, "call", calls), names(hello, "field", FIELDS));
  }

  boolean shows(String field) {
    return fields.contains(field);
  }

  /** Returns the first call or argument that the move needs and the driver does not support. */
  Optional<String> lackFor(Move move) {
    List<String> needs = new ArrayList<>(List.of(move.op()));
    if (move.call().op() == Op.SET) {
      Argument.givenIn(move.call()).keySet().forEach(mark -> needs.add(single(mark)));
    } else if (move.given() != null) {
      needs.add(GIVEN);
    }
    return needs.stream().filter(need -> !calls.contains(need)).findFirst();
  }

  /** Returns sentences that list the calls and fields which cannot be compared with this driver. */
  List<String> gaps() {
    List<String> noCalls =
        Stream.concat(CALLS.stream(), calls.contains(SET) ? SINGLE_MARKS.stream() : Stream.empty())
            .filter(call -> !calls.contains(call))
            .toList();
    List<String> hidden = FIELDS.stream().filter(field -> !fields.contains(field)).toList();
    List<String> outermost =
        hidden.stream()
            .filter(field -> hidden.stream().noneMatch(outer -> field.startsWith(outer + ".")))
            .toList();
    List<String> gaps = new ArrayList<>();
    if (!noCalls.isEmpty()) {
      gaps.add("Calls that the driver does not make: " + String.join(", ", noCalls) + ".");
    }
    if (!outermost.isEmpty()) {
      gaps.add("Fields that the driver does not show: " + String.join(", ", outermost) + ".");
    }
    return gaps;
  }

  private static String single(Argument mark) {
    return SET + "." + mark.word();
  }

  /**
   * Lists the dotted names under a type. A record that is always present is not listed itself,
   * because only its fields can differ.
   */
  private static Stream<String> paths(Sort sort, String prefix) {
    return sort.fields().stream()
        .flatMap(
            field ->
                Stream.concat(
                    field.sort() instanceof RecordSort
                        ? Stream.empty()
                        : Stream.of(prefix + field.name()),
                    paths(field.sort(), prefix + field.name() + ".")));
  }

  /** Reads a list of names. An unknown one is an error, or a typo would silently skip a check. */
  private static List<String> names(JsonNode hello, String noun, List<String> known) {
    List<String> names =
        JsonValues.items(hello.path(noun + "s"), noun + "s")
            .map(name -> JsonValues.shown(JsonValues.text(name, "each " + noun)))
            .toList();
    for (String name : names) {
      if (!known.contains(name)) {
        throw new MalformedLine(Words.unknown(noun, name, known));
      }
    }
    return names;
  }
}
