package dev.epochal.report;

import static j2html.TagCreator.tag;
import static j2html.TagCreator.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.epochal.report.Judgement.Standing;
import dev.epochal.support.BadInput;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Renders a report as JUnit XML. The XML has a failure or an error exactly when the exit status is
 * not 0.
 */
public final class JunitXml {
  private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

  /** The characters that XML 1.0 cannot hold, even escaped. */
  private static final Pattern ILLEGAL =
      Pattern.compile("[\\x00-\\x1f\\ufffe\\uffff\\p{Cs}&&[^\\t\\n\\r]]");

  private final Report report;
  private final List<TestCase> cases = new ArrayList<>();

  private JunitXml(Report report) {
    this.report = report;
    String text = Format.TEXT.render(report.without(Section.EXPLANATION).unfolded());
    cases.add(
        new TestCase(
            "", "verdict", passed() ? Standing.GOOD : Standing.BAD, report.verdict(), text));
    report.sections().forEach(this::addCases);
    cases.addAll(report.cases());
  }

  /** The whole time is given to the verdict's test case, since the others are not timed apart. */
  public static String render(Report report, Duration time) {
    String xml = new JunitXml(report).suite(BigDecimal.valueOf(time.toMillis(), 3)).render();
    return ILLEGAL.matcher(DECLARATION + xml + "\n").replaceAll("");
  }

  /**
   * Refuses to overwrite a file that is not JUnit XML. A user who forgets the argument of
   * --junit-xml would otherwise lose the input file that follows it.
   */
  public static void requireReplaceable(Path file) {
    if (!Files.isRegularFile(file)) {
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(1024), UTF_8);
      if (!start.isEmpty() && !start.contains("<testsuite")) {
        throw new BadInput(file + ": is not JUnit XML, so --junit-xml will not replace it");
      }
    } catch (IOException e) {
      throw new BadInput(file + ": cannot be read, so --junit-xml will not replace it");
    }
  }

  private boolean passed() {
    return report.status() == Status.NOTHING_NEW;
  }

  private void addCases(Section section) {
    for (List<Object> row : section.rows()) {
      for (Object cell : row) {
        if (cell instanceof Judgement judgement) {
          String name = cells(section, row, "promise", "lapse", "finding");
          String details = cells(section, row, "says", "mode", "harm");
          cases.add(
              new TestCase(section.id(), name, judgement.standing(), judgement.words(), details));
        }
      }
    }
    if (section.failing() && !passed()) {
      for (Story story : section.stories()) {
        cases.add(TestCase.failed(section.id(), story.name(), story));
      }
    }
  }

  private static String cells(Section section, List<Object> row, String... columns) {
    return Stream.of(columns)
        .map(section.columns()::indexOf)
        .filter(column -> column >= 0)
        .map(column -> Section.text(row.get(column)))
        .collect(joining(": "));
  }

  /** Returns the name of the element that holds a test case's details. */
  private String element(TestCase test) {
    boolean isError = test.group().isEmpty() && report.status() != Status.FOUND;
    return switch (test.standing()) {
      case GOOD -> "system-out";
      case OPEN -> "skipped";
      case BAD -> passed() ? "skipped" : isError ? "error" : "failure";
    };
  }

  private DomContent suite(BigDecimal seconds) {
    String name = "epochal." + report.command();
    ContainerTag<?> suite = tag("testsuite");
    suite.attr("name", name).attr("tests", cases.size());
    suite.attr("failures", count("failure")).attr("errors", count("error"));
    suite.attr("skipped", count("skipped")).attr("time", seconds);
    Map<List<String>, Integer> uses = new HashMap<>();
    for (TestCase test : cases) {
      // A dashboard keeps one result for each name, so a repeated name could hide a failure.
      int use = uses.merge(List.of(test.group(), test.name()), 1, Integer::sum);
      suite.with(
          text("\n"),
          tag("testcase")
              .with(details(test))
              .attr("classname", test.group().isEmpty() ? name : name + "." + test.group())
              .attr("name", use == 1 ? test.name() : test.name() + " (" + use + ")")
              .attr("time", test.group().isEmpty() ? seconds : BigDecimal.ZERO));
    }
    return suite;
  }

  private DomContent details(TestCase test) {
    ContainerTag<?> details = tag(element(test)).withText(test.details());
    if (test.standing() != Standing.GOOD) {
      return details.attr("message", test.message());
    }
    return test.details().isEmpty() ? text("") : details;
  }

  private long count(String element) {
    return cases.stream().map(this::element).filter(element::equals).count();
  }
}
