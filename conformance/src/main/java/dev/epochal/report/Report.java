package dev.epochal.report;

import dev.epochal.support.BadInput;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a command has to say, the verdict first.
 *
 * @param closing a last line for scripts, or the empty string
 * @param cases results for JUnit XML, beyond those that the sections give
 */
public record Report(
    String command,
    Status status,
    String verdict,
    List<Section> sections,
    String closing,
    List<TestCase> cases) {
  public Report(String command, Status status, String verdict, List<Section> sections) {
    this(command, status, verdict, sections, "", List.of());
  }

  public Report {
    sections = sections.stream().filter(section -> !section.isEmpty()).toList();
  }

  /** This report with some sentences right under its verdict. */
  public Report cautioning(List<String> notes) {
    return with(Stream.concat(Stream.of(Section.cautions(notes)), sections.stream()));
  }

  /** This report with its verdict withdrawn. The words follow "NO VERDICT". */
  public Report withNoVerdict(String why) {
    return new Report(
        command, Status.NO_VERDICT, "NO VERDICT" + why + ".", sections, closing, cases);
  }

  public Report withVerdict(String other) {
    return new Report(command, status, other, sections, closing, cases);
  }

  /** This report without the sections that have the id. */
  public Report without(String id) {
    return with(sections.stream().filter(section -> !section.id().equals(id)));
  }

  /** This report with nothing folded. */
  public Report unfolded() {
    return with(
        sections.stream()
            .map(
                section ->
                    section.showing() == Section.Showing.FOLDED
                        ? section.shown(Section.Showing.ALWAYS)
                        : section));
  }

  /**
   * This report with each story's scenario saved in a folder. What was found outlives a failure to.
   */
  public Report savedIn(Path folder) {
    Map<String, String> taken = new HashMap<>();
    try {
      return with(
          sections.stream()
              .map(section -> section.withStories(story -> story.savedIn(folder, taken))));
    } catch (BadInput unwritable) {
      if (status != Status.FOUND) {
        throw unwritable;
      }
      return with(
          Stream.concat(
              Stream.of(
                  Section.of("unsaved", "No history was saved")
                      .notes(List.of(String.valueOf(unwritable.getMessage())))),
              sections.stream()));
    }
  }

  List<Section> sections(Section.Showing showing) {
    return sections.stream().filter(section -> section.showing() == showing).toList();
  }

  private Report with(Stream<Section> others) {
    return new Report(command, status, verdict, others.toList(), closing, cases);
  }
}
