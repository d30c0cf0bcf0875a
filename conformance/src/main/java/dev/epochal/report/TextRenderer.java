package dev.epochal.report;

import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Renders a report as text, for a terminal. */
final class TextRenderer {
  private static final String PLAIN = "";
  private static final String BOLD = "1";

  private final StringBuilder text = new StringBuilder();
  private final boolean coloured;

  private TextRenderer(boolean coloured) {
    this.coloured = coloured;
  }

  static String render(Report report, boolean coloured) {
    TextRenderer page = new TextRenderer(coloured);
    page.line(
        switch (report.status()) {
          case NOTHING_NEW -> "1;32";
          case FOUND -> "1;31";
          case BAD_INPUT, NO_VERDICT -> "1;33";
        },
        report.verdict());
    report.sections(Section.Showing.ALWAYS).forEach(page::section);
    if (!report.sections(Section.Showing.FOLDED).isEmpty()) {
      page.gap().line(PLAIN, "--all shows every finding, changed call, history and scope.");
    }
    if (!report.closing().isEmpty()) {
      page.gap().line(PLAIN, report.closing());
    }
    return page.text.toString();
  }

  static String render(Story story) {
    TextRenderer page = new TextRenderer(false);
    page.story(story);
    return page.text.toString();
  }

  private void section(Section section) {
    gap().line(BOLD, section.title());
    section.notes().forEach(note -> line(PLAIN, "  " + note));
    if (!section.rows().isEmpty()) {
      table(section);
    }
    section.stories().forEach(story -> gap().story(story));
  }

  private void story(Story story) {
    story.explanation().forEach(sentence -> line(PLAIN, "  " + sentence));
    gap();
    Narration.of(story).forEach(step -> line(step.marked() ? BOLD : PLAIN, "  " + step.text()));
    if (!story.file().isEmpty()) {
      gap().line(PLAIN, "  Replay: " + story.replay());
    }
  }

  private TextRenderer gap() {
    text.append('\n');
    return this;
  }

  private void line(String style, String line) {
    String safe = Words.printable(line);
    text.append(coloured && !style.isEmpty() ? "\033[" + style + "m" + safe + "\033[0m" : safe)
        .append('\n');
  }

  private void table(Section section) {
    List<List<?>> rows = new ArrayList<>(List.of(section.columns()));
    rows.addAll(section.rows());
    int[] widths = new int[section.columns().size()];
    for (List<?> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], Section.text(row.get(i)).length()));
    }
    for (List<?> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = Section.text(row.get(i));
        String padding = " ".repeat(widths[i] - cell.length());
        boolean isNumber = Section.isNumber(section.rows().get(0).get(i));
        line.append("  ").append(isNumber ? padding + cell : cell + padding);
      }
      line(PLAIN, line.toString().stripTrailing());
    }
  }
}
