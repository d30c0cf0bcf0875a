package dev.epochal.history.scenario;

import static java.util.stream.Collectors.joining;

import dev.epochal.engine.Epochs;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome.Kind;
import dev.epochal.history.Fields;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Settings;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a scenario, and refuses one that calls a closed node or opens an open one. */
final class ScenarioParser {
  private static final Pattern OPENS =
      Pattern.compile("(?im)^\\h*+(expect|shared)\\h++open\\h++(?:leader|follower)\\b");
  private static final List<String> MODES = List.of("epoch", "legacy", "mixed", "server");
  private static final List<String> OUTCOMES =
      List.of("ok", "EINVAL", "EBUSY", "ENOENT", "error", "panic", "blocked");
  private static final List<String> OF_SHARED =
      List.of("has", "lacks", "epoch", "ts", "rows", "breaks");
  private static final List<String> OF_NODE =
      Stream.concat(
              Stream.of("has", "lacks"),
              EnumSet.range(Aspect.ROWS, Aspect.STEP_DOWN_TS).stream()
                  .filter(Aspect::isOfANode)
                  .map(Aspect::word))
          .toList();

  private final String source;
  private final String text;
  private final Set<String> opened;
  private final Map<String, Boolean> isOpen = new HashMap<>();
  private final List<Scenario.Line> lines = new ArrayList<>();
  private final Settings settings = new Settings();
  private @Nullable Mode mode;

  private ScenarioParser(String source, String text) {
    this.source = source;
    // Two names that look the same must be the same, however each accent was stored.
    this.text = Normalizer.normalize(text, Normalizer.Form.NFC);
    opened = OPENS.matcher(text).results().map(match -> match.group(1)).collect(Collectors.toSet());
  }

  /**
   * Parses a scenario. If that fails, it tries again with quotation marks as ordinary characters,
   * because two names on one line that each contain one can look like a single quoted name.
   */
  static Scenario parse(String source, String text) {
    try {
      return new ScenarioParser(source, text).scenario(true);
    } catch (BadInput withQuoting) {
      try {
        return new ScenarioParser(source, text).scenario(false);
      } catch (BadInput withoutQuoting) {
        throw withQuoting;
      }
    }
  }

  private Scenario scenario(boolean quoting) {
    int number = 0;
    for (String row : text.lines().toList()) {
      Cursor line = new Cursor(source, ++number, row, quoting);
      if (!line.atEnd()) {
        read(line);
        line.end();
      }
    }

    if (lines.isEmpty()) {
      throw BadInput.at(
          source, Math.max(1, number), 1, "expected a call, but found the end of the file");
    }
    Mode implied = Mode.of(new Scenario(source, lines, Mode.LEGACY).history().moves());
    if (mode == null) {
      mode = implied;
    } else if (!mode.epochsOnly()) {
      // The spec treats legacy mode and mixed modes alike, so the calls decide which this is.
      mode = implied == Mode.EPOCH ? Mode.MIXED : Mode.LEGACY;
    }
    return new Scenario(source, List.copyOf(lines), mode);
  }

  private void read(Cursor line) {
    boolean quoted = line.sees("\"");
    String first = line.name("a node");
    if (!quoted && isReserved(first, "expect")) {
      lines.add(expectation(line));
    } else if (!quoted && isReserved(first, "shared")) {
      line.keyword("mode (shared is not a node)", List.of("mode"));
      if (mode != null) {
        throw line.error("mode is given twice");
      }
      line.require("=");
      String word = line.keyword("epoch, legacy, mixed or server", MODES);
      mode = Mode.valueOf(word.toUpperCase(Locale.ROOT));
    } else {
      lines.add(act(first, line));
    }
  }

  /** A reserved word may be in any case, unless the file opens a node that is spelt that way. */
  private boolean isReserved(String name, String word) {
    return name.equals(word) || (name.equalsIgnoreCase(word) && !opened.contains(name));
  }

  private Scenario.Act act(String node, Cursor line) {
    int column = line.column();
    Move written = CallSyntax.read(node, line);
    if (written.opens()) {
      settings.open(node, CallSyntax.settings(line));
    }
    Move move =
        settings.applied(written, cause -> BadInput.at(source, line.number(), column, cause));
    String outcome = line.take("->") ? line.keyword("an outcome", OUTCOMES) : "ok";
    String guard = outcome.equals("ok") || line.atEnd() ? "" : line.label("a guard");
    Op op = move.call().op();
    if (move.opens()) {
      if (isOpen.getOrDefault(node, false)) {
        throw BadInput.at(source, line.number(), column, Cursor.brief(node) + " is already open");
      }
    } else if (op != Op.CLOSE || !isOpen.containsKey(node)) {
      requireOpen(node, line, column);
    }
    isOpen.put(node, op != Op.CLOSE && !outcome.equals("panic"));
    Set<Kind> outcomes =
        Observation.outcomeNamed(outcome)
            .map(Set::of)
            .orElse(Set.of(Kind.EINVAL, Kind.ENOENT, Kind.EBUSY));
    return new Scenario.Act(line.number(), move, outcomes, guard);
  }

  private Scenario.Line expectation(Cursor line) {
    boolean quoted = line.sees("\"");
    String subject = line.name("a node or shared");
    String node = !quoted && isReserved(subject, "shared") ? null : subject;
    if (node != null) {
      requireOpen(node, line, line.column());
    }
    List<String> aspects = node == null ? OF_SHARED : OF_NODE;
    String word = line.keyword("one of " + String.join(", ", aspects), aspects);
    if (word.equals("breaks")) {
      return new Scenario.Breaks(line.number(), line.label("a promise"));
    }
    if (word.equals("has") || word.equals("lacks")) {
      Aspect aspect =
          node != null && line.takeLeading("stable") ? Aspect.STABLE_PART : Aspect.TABLE;
      String value = word.equals("has") ? Fields.PRESENT : Fields.ABSENT;
      return new Scenario.Expect(line.number(), node, aspect, line.name("a table"), value);
    }
    Aspect aspect = Aspect.valueOf(word.toUpperCase(Locale.ROOT));
    String table = aspect.isOfATable() ? line.nameBeforeEquals("a table") : "";
    line.require("=");
    String value =
        switch (aspect) {
          case ROWS -> Fields.rows(Set.copyOf(line.list(line::unsigned)));
          case QUEUE -> line.list(() -> entry(line)).stream().collect(joining(",", "{", "}"));
          case ROLE -> line.keyword("leader or follower", List.of("leader", "follower"));
          default -> Epochs.format(line.unsigned());
        };
    return new Scenario.Expect(line.number(), node, aspect, table, value);
  }

  private static String entry(Cursor line) {
    String kind = line.keyword("create or remove", List.of("create", "remove"));
    return line.take("@") ? kind + "@" + Long.toUnsignedString(line.unsigned()) : kind;
  }

  private void requireOpen(String node, Cursor line, int column) {
    if (!isOpen.getOrDefault(node, false)) {
      String cause =
          isOpen.containsKey(node)
              ? " is closed"
              : " was never opened." + Words.suggestion(Cursor.brief(node), isOpen.keySet());
      throw BadInput.at(source, line.number(), column, Cursor.brief(node) + cause);
    }
  }
}
