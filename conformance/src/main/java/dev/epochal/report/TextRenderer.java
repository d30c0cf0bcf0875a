package dev.epochal.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A report for a terminal. */
final class TextRenderer {
  private TextRenderer() {}

  static String render(Report report) {
    List<String> lines = new ArrayList<>(List.of(report.verdict()));
    for (Section section : report.sections()) {
      lines.addAll(List.of("", section.title()));
      section.notes().forEach(note -> lines.add("  " + note));
      lines.addAll(table(section));
      for (Story story : section.stories()) {
        lines.add("");
        story.explanation().forEach(sentence -> lines.add("  " + sentence));
        lines.add("");
        Narration.of(story).forEach(line -> lines.add("  " + line));
        if (!story.file().isEmpty()) {
          lines.addAll(List.of("", "  Replay: " + story.replay()));
        }
      }
    }
    if (!report.closing().isEmpty()) {
      lines.addAll(List.of("", report.closing()));
    }
    // A name must not be able to steer the terminal.
    return lines.stream()
        .map(line -> line.replaceAll("\\p{Cntrl}", "?"))
        .collect(joining("\n", "", "\n"));
  }

  private static List<String> table(Section section) {
    if (section.rows().isEmpty()) {
      return List.of();
    }
    List<List<?>> rows = new ArrayList<>(List.of(section.columns()));
    rows.addAll(section.rows());
    int[] widths = new int[section.columns().size()];
    Arrays.setAll(
        widths,
        column ->
            rows.stream().mapToInt(row -> Section.text(row.get(column)).length()).max().orElse(0));
    List<String> lines = new ArrayList<>();
    for (List<?> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String cell = Section.text(row.get(column));
        boolean isText = section.rows().get(0).get(column) instanceof String;
        line.append("  ")
            .append(
                isText
                    ? StringUtils.rightPad(cell, widths[column])
                    : StringUtils.leftPad(cell, widths[column]));
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }
}
