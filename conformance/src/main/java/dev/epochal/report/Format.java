package dev.epochal.report;

/** The forms in which a report can be printed. */
public enum Format {
  TEXT,
  MARKDOWN,
  JSON,
  HTML;

  public String render(Report report) {
    return render(report, false);
  }

  /** Renders a report. Only the text format uses colour, by terminal escape codes. */
  public String render(Report report, boolean coloured) {
    return switch (this) {
      case TEXT -> TextRenderer.render(report, coloured);
      case MARKDOWN -> MarkdownRenderer.render(report);
      case JSON -> JsonRenderer.render(report);
      case HTML -> HtmlRenderer.render(report);
    };
  }
}
