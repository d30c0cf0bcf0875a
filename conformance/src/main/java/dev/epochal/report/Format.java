package dev.epochal.report;

/** The forms in which a report can be printed. */
public enum Format {
  TEXT,
  MARKDOWN,
  JSON;

  public String render(Report report) {
    return switch (this) {
      case TEXT -> TextRenderer.render(report);
      case MARKDOWN -> MarkdownRenderer.render(report);
      case JSON -> JsonRenderer.render(report);
    };
  }
}
