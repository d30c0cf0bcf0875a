package dev.epochal.report;

import dev.epochal.support.BadInput;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The result of a command: a verdict, followed by sections.
 *
 * @param closing a last line for scripts to read, or the empty string
 * @param cases results for JUnit XML, in addition to those that come from the sections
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

  /** Returns this report with some warnings directly under its verdict. */
  public Report cautioning(List<String> notes) {
    return startingWith(Section.cautions(notes));
  }

  public Report startingWith(Section first) {
    return with(Stream.concat(Stream.of(first), sections.stream()));
  }

  /** Returns this report with "NO VERDICT", followed by {@code why}, in place of its verdict. */
  public Report withNoVerdict(String why) {
    return new Report(
        command, Status.NO_VERDICT, "NO VERDICT" + why + ".", sections, closing, cases);
  }

  public Report withVerdict(String other) {
    return new Report(command, status, other, sections, closing, cases);
  }

  /** Returns this report without the sections that have this id. */
  public Report without(String id) {
    return with(sections.stream().filter(section -> !section.id().equals(id)));
  }

  /** Returns this report with its folded sections shown in full. */
  public Report unfolded() {
    return with(sections.stream().map(Section::unfolded));
  }

  /**
   * Saves each story's scenario in a folder, and returns a report that names the files. If they
   * cannot be saved, a report that found something is still returned, with a note, so that the
   * finding is not lost.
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
      List<String> why = List.of(String.valueOf(unwritable.getMessage()));
      return startingWith(Section.of("unsaved", "No history was saved").notes(why));
    }
  }

  List<Section> sections(Section.Showing showing) {
    return sections.stream().filter(section -> section.showing() == showing).toList();
  }

  private Report with(Stream<Section> others) {
    return new Report(command, status, verdict, others.toList(), closing, cases);
  }
}
