package dev.epochal.driver;

import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.run.EngineUnderTest.Diagnosis;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/**
 * The mismatches that a user has explained, as read from the file of --known. In that file each
 * cause has a line, with its reason indented below.
 */
public record KnownDifferences(List<Entry> entries) {
  public static final KnownDifferences NONE = new KnownDifferences(List.of());

  private static final String AFTER = "; after ";

  /** A known cause. It applies only once the calls in {@code after} were made, in that order. */
  public record Entry(String cause, List<String> after, String reason) {

    private boolean fits(List<Move> earlier) {
      int matched = 0;
      for (Move move : earlier) {
        if (matched < after.size() && move.op().equals(after.get(matched))) {
          matched++;
        }
      }
      return matched == after.size();
    }
  }

  public static KnownDifferences read(Path file) {
    List<String> lines = TextFile.read(file).lines().toList();
    NavigableMap<Integer, StringJoiner> reasonsByLine = new TreeMap<>();
    for (int number = 1; number <= lines.size(); number++) {
      String line = lines.get(number - 1);
      if (line.isBlank() || line.strip().startsWith("#")) {
        continue;
      }
      if (!Character.isWhitespace(line.charAt(0))) {
        reasonsByLine.put(number, new StringJoiner(" "));
      } else if (reasonsByLine.isEmpty()) {
        throw BadInput.at(file, number, "an indented line is a reason, and no cause is above it");
      } else {
        reasonsByLine.lastEntry().getValue().add(line.strip());
      }
    }
    List<Entry> entries = new ArrayList<>();
    reasonsByLine.forEach(
        (at, reason) -> entries.add(entry(file, at, lines.get(at - 1), reason.toString())));
    return new KnownDifferences(entries);
  }

  /** Adds the user's reason to a cause, if it is known after these earlier calls. */
  Diagnosis diagnose(String cause, List<Move> earlier) {
    for (Entry entry : entries) {
      if (entry.cause.equals(cause) && entry.fits(earlier)) {
        String after = entry.after.isEmpty() ? "" : AFTER + String.join(", ", entry.after);
        return new Diagnosis(cause + after, entry.reason);
      }
    }
    return new Diagnosis(cause, "");
  }

  private static Entry entry(Path file, int number, String line, String reason) {
    if (reason.isEmpty()) {
      throw BadInput.at(file, number, "this cause needs its reason, indented on the next line");
    }
    String heading = StringUtils.normalizeSpace(line);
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
    return new Entry(cause, after, reason);
  }
}
