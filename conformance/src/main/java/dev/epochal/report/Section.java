package dev.epochal.report;

import dev.epochal.support.Words;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Some sentences, then a table, then histories. Any of them may be missing.
 *
 * @param id a stable name, for programs
 * @param rows cells that are strings, numbers, times or judgements
 * @param failing whether its stories are reasons for the command to fail. Other stories only
 *     illustrate.
 */
public record Section(
    String id,
    String title,
    List<String> notes,
    List<String> columns,
    List<List<Object>> rows,
    List<Story> stories,
    Showing showing,
    boolean failing) {
  /** Who is shown a section. JSON has them all. */
  public enum Showing {
    ALWAYS,
    /** Text has it with {@code --all}, and Markdown and HTML fold it. */
    FOLDED,
    /** It says nothing that a reader needs. */
    NEVER
  }

  /** The id of the section that {@code --explain} adds for each scenario. */
  public static final String EXPLANATION = "explanation";

  public static Section of(String id, String title) {
    return new Section(
        id, title, List.of(), List.of(), List.of(), List.of(), Showing.ALWAYS, false);
  }

  /** Starts a section whose stories are reasons for the command to fail. */
  public static Section ofFailures(String id, String title) {
    return new Section(id, title, List.of(), List.of(), List.of(), List.of(), Showing.ALWAYS, true);
  }

  public static Section cautions(List<String> notes) {
    return of("cautions", "Read first").notes(notes);
  }

  public static Section warnings(List<String> warnings) {
    return of("warnings", "Warnings").notes(warnings);
  }

  /** What a verdict adds, since many read no further. */
  public static String mention(List<String> warnings) {
    return warnings.isEmpty() ? "" : " See " + Words.count(warnings.size(), "warning") + " below.";
  }

  public Section notes(List<String> notes) {
    return new Section(id, title, List.copyOf(notes), columns, rows, stories, showing, failing);
  }

  public Section table(List<String> columns, Stream<List<Object>> rows) {
    return new Section(id, title, notes, columns, rows.toList(), stories, showing, failing);
  }

  public Section stories(Stream<Story> stories) {
    return new Section(id, title, notes, columns, rows, stories.toList(), showing, failing);
  }

  public Section shown(Showing when) {
    return new Section(id, title, notes, columns, rows, stories, when, failing);
  }

  public static List<Object> row(Object... cells) {
    return List.of(cells);
  }

  /** A cell as a reader sees it. */
  static String text(Object cell) {
    return cell instanceof Duration time
        ? Words.time(time)
        : cell instanceof Number count ? Words.number(count.longValue()) : cell.toString();
  }

  static boolean isNumber(Object cell) {
    return cell instanceof Number || cell instanceof Duration;
  }

  static boolean isAlarm(Object cell) {
    return cell instanceof Judgement judgement && judgement.standing() == Judgement.Standing.BAD;
  }

  public Section withStories(UnaryOperator<Story> change) {
    return stories(stories.stream().map(change));
  }

  boolean isEmpty() {
    return notes.isEmpty() && rows.isEmpty() && stories.isEmpty();
  }
}
