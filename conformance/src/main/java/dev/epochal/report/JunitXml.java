package dev.epochal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.support.BadInput;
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
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** A report for CI dashboards. It has a failure or an error exactly if the exit status is not 0. */
public final class JunitXml {
  /** The sections whose stories are why a run fails. Other stories only illustrate. */
  private static final Set<String> FAILING =
      Set.of("new", "failures", "mismatches", "twin", "rejected", "promises");

  /** The problem is an element's name: failure, error or skipped. A case that passes has none. */
  private record Case(String group, String name, String problem, String message, String details) {}

  private final Report report;
  private final List<Case> cases = new ArrayList<>();

  private JunitXml(Report report) {
    this.report = report;
  }

  /** The time is the verdict's. The other cases come from that same work, and have none. */
  public static String render(Report report, Duration time) {
    JunitXml xml = new JunitXml(report);
    xml.verdict();
    report.sections().forEach(xml::section);
    xml.passedScenarios();
    return xml.document(time);
  }

  /** Refuses a file that holds anything else: with its name left out, the option takes an input. */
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

  private void verdict() {
    String problem =
        switch (report.status()) {
          case NOTHING_NEW -> "";
          case FOUND -> "failure";
          case BAD_INPUT, NO_VERDICT -> "error";
        };
    String text = Format.TEXT.render(report.without(Section.EXPLANATION).unfolded());
    cases.add(new Case("", "verdict", problem, report.verdict(), text));
  }

  private void section(Section section) {
    boolean failed = report.status() != Status.NOTHING_NEW;
    for (List<Object> row : section.rows()) {
      for (Object cell : row) {
        if (cell instanceof Judgement judgement) {
          String problem =
              switch (judgement.standing()) {
                case GOOD -> "";
                case OPEN -> "skipped";
                case BAD -> failed ? "failure" : "skipped";
              };
          String name = cells(section, row, "promise", "lapse", "finding");
          cases.add(
              new Case(
                  section.id(),
                  name,
                  problem,
                  judgement.value(),
                  cells(section, row, "says", "mode", "harm")));
        }
      }
    }
    if (section.id().equals("not-compared")) {
      for (String note : section.notes()) {
        String name = fileIn(note);
        cases.add(
            new Case(name.equals(note) ? section.id() : "scenarios", name, "skipped", note, ""));
      }
    }
    if (failed && FAILING.contains(section.id())) {
      for (Story story : section.stories()) {
        String gist = story.explanation().stream().findFirst().orElse(section.title());
        // A scenario keeps its file's name whether it passes or fails, so a dashboard can track it.
        boolean isScenario = section.id().equals("failures");
        String name = story.name().isEmpty() ? fileIn(gist) : story.name();
        cases.add(
            new Case(
                isScenario ? "scenarios" : section.id(),
                name,
                "failure",
                gist,
                TextRenderer.render(story)));
      }
    }
  }

  /** The file of a sentence that starts with a place, or else the sentence. */
  private static String fileIn(String sentence) {
    return sentence.replaceFirst("(?s):\\d+: .*", "");
  }

  private static String cells(Section section, List<Object> row, String... columns) {
    return Stream.of(columns)
        .map(section.columns()::indexOf)
        .filter(column -> column >= 0)
        .map(column -> Section.text(row.get(column)))
        .collect(joining(": "));
  }

  private void passedScenarios() {
    Set<String> failed = cases.stream().map(Case::name).collect(toSet());
    report.sections().stream()
        .filter(
            section ->
                section.id().equals(Section.EXPLANATION) && !failed.contains(section.title()))
        .forEach(section -> cases.add(new Case("scenarios", section.title(), "", "", "")));
  }

  private String document(Duration time) {
    String suite = "epochal." + report.command();
    BigDecimal seconds = BigDecimal.valueOf(time.toMillis(), 3);
    List<String> lines = new ArrayList<>();
    lines.add("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    lines.add(
        fill(
            "<testsuite name=\"%s\" tests=\"%s\" failures=\"%s\" errors=\"%s\" skipped=\"%s\" time=\"%s\">",
            suite, cases.size(), count("failure"), count("error"), count("skipped"), seconds));
    Map<List<String>, Integer> namesakes = new HashMap<>();
    for (Case one : cases) {
      String group = one.group().isEmpty() ? suite : suite + "." + one.group();
      // A dashboard keeps one result for each name, and a pass could hide a failure.
      int place = namesakes.merge(List.of(group, one.name()), 1, Integer::sum);
      lines.add(
          fill(
              "  <testcase classname=\"%s\" name=\"%s\" time=\"%s\">",
              group,
              place == 1 ? one.name() : one.name() + " (" + place + ")",
              one.group().isEmpty() ? seconds : 0));
      if (!one.problem().isEmpty()) {
        lines.add(
            fill("    <%s message=\"%s\">%s</%1$s>", one.problem(), one.message(), one.details()));
      } else if (!one.details().isEmpty()) {
        lines.add(fill("    <system-out>%s</system-out>", one.details()));
      }
      lines.add("  </testcase>");
    }
    return String.join("\n", lines) + "\n</testsuite>\n";
  }

  private long count(String problem) {
    return cases.stream().filter(one -> one.problem().equals(problem)).count();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The values become escaped strings first.
  private static String fill(String template, Object... values) {
    return template.formatted(
        Stream.of(values).map(value -> StringEscapeUtils.escapeXml10(value.toString())).toArray());
  }
}
