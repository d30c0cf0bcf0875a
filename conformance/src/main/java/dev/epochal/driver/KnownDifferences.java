package dev.epochal.driver;

import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * The mismatches that a user has explained, as read from the file of --known. In that file each
 * cause has a line, with its reason indented below.
 */
public record KnownDifferences(List<Entry> entries) {
  public static final KnownDifferences NONE = new KnownDifferences(List.of());

  private static final String AFTER = "; after ";

  /**
   * One known cause. It applies only to a history that has made the calls in {@code after}, in that
   * order.
   */
  public record Entry(String cause, List<String> after, String reason) {
    String heading() {
      return after.isEmpty() ? cause : cause + AFTER + String.join(", ", after);
    }

    private boolean fits(List<Move> earlier) {
      Iterator<Move> rest = earlier.iterator();
      return after.stream().allMatch(call -> skipsTo(call, rest));
    }

    private static boolean skipsTo(String call, Iterator<Move> moves) {
      while (moves.hasNext()) {
        if (moves.next().op().equals(call)) {
          return true;
        }
      }
      return false;
    }
  }

  public static KnownDifferences read(Path file) {
    List<String> lines = TextFile.read(file).lines().toList();
    List<Entry> entries = new ArrayList<>();
    int next = 0;
    while (next < lines.size()) {
      String heading = lines.get(next++);
      int number = next;
      if (isBlankOrComment(heading)) {
        continue;
      } else if (isIndented(heading)) {
        throw BadInput.at(file, number, "an indented line is a reason, and no cause is above it");
      }
      List<String> reason = new ArrayList<>();
      for (; next < lines.size() && isUnder(lines.get(next)); next++) {
        if (!isBlankOrComment(lines.get(next))) {
          reason.add(lines.get(next).strip());
        }
      }
      if (reason.isEmpty()) {
        throw BadInput.at(file, number, "this cause needs its reason, indented on the next line");
      }
      entries.add(entry(file, number, StringUtils.normalizeSpace(heading), reason));
    }
    return new KnownDifferences(entries);
  }

  Optional<Entry> find(String cause, List<Move> earlier) {
    return entries.stream()
        .filter(entry -> entry.cause.equals(cause) && entry.fits(earlier))
        .findFirst();
  }

  private static Entry entry(Path file, int number, String heading, List<String> reason) {
    String cause = StringUtils.substringBefore(heading, AFTER);
    List<String> after =
        List.of(StringUtils.split(StringUtils.substringAfter(heading, AFTER), ", "));
    List<String> calls = new ArrayList<>(after);
    calls.add(cause.split("[ :]", 2)[0]);
    for (String call : calls) {
      if (!Calls.NAMES.contains(call)) {
        throw BadInput.at(file, number, Words.unknown("call", call, Calls.NAMES));
      }
    }
    return new Entry(cause, after, String.join(" ", reason));
  }

  private static boolean isUnder(String line) {
    return isBlankOrComment(line) || isIndented(line);
  }

  private static boolean isBlankOrComment(String line) {
    return line.isBlank() || line.strip().startsWith("#");
  }

  private static boolean isIndented(String line) {
    return Character.isWhitespace(line.charAt(0));
  }
}
