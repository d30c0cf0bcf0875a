package dev.epochal.report;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a command has to say, the verdict first.
 *
 * @param closing a last line for scripts, or nothing
 */
public record Report(
    String command, Status status, String verdict, List<Section> sections, String closing) {
  public Report(String command, Status status, String verdict, List<Section> sections) {
    this(command, status, verdict, sections, "");
  }

  public Report {
    sections = sections.stream().filter(section -> !section.isEmpty()).toList();
  }

  /** This report without the sections that have the id. */
  public Report without(String id) {
    return new Report(
        command,
        status,
        verdict,
        sections.stream().filter(section -> !section.id().equals(id)).toList(),
        closing);
  }

  /** This report with each story's scenario saved in a folder. */
  public Report savedIn(Path folder) {
    Set<String> taken = new HashSet<>();
    return new Report(
        command,
        status,
        verdict,
        sections.stream()
            .map(section -> section.withStories(story -> story.savedIn(folder, taken)))
            .toList(),
        closing);
  }
}
