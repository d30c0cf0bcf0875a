package dev.epochal.maintain.past;

import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Source;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.review.Conclusion;
import dev.epochal.review.Conclusion.Verdict;
import dev.epochal.review.Review;
import dev.epochal.review.ReviewPlan;
import dev.epochal.search.ComparedFinding;
import dev.epochal.search.Explorer;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reviews WiredTiger's past rules, and shows the harm found beside the harm that was reported. */
public record PastRules(Explorer explorer, Spec spec, List<Scope> scopes) {
  /** The folders of past rules. The first two hold bugs, which a review must call worse. */
  private static final List<String> GROUPS = List.of("tickets", "fixed", "argued");

  public static Stream<String> names(Spec spec) {
    return all(spec).map(PastRules::name);
  }

  /** Reviews the groups or proposals that are named, or all of them. */
  public Report review(List<String> names, boolean first) {
    List<String> valid = Stream.concat(GROUPS.stream(), names(spec)).toList();
    names.forEach(name -> Words.requireKnown("past rule or group", name, valid));
    Judge current = new Judge(RuleSet.current(spec));
    List<List<Object>> bugs = new ArrayList<>();
    List<List<Object>> designs = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Source proposal : all(spec).toList()) {
      String name = name(proposal);
      if (!names.isEmpty() && !names.contains(group(proposal)) && !names.contains(name)) {
        continue;
      }
      Judge past = new Judge(RuleSet.of(spec, List.of(name)));
      ReviewPlan plan = ReviewPlan.of(scopes, List.of()).stoppingAtFirst(first).thorough(false);
      Conclusion review = new Review(explorer, current, past, plan).run().conclusion();
      String source = note(proposal, "Source");
      String verdict = review.verdict().words();
      boolean isBug = !group(proposal).equals("argued");
      if (isBug) {
        String lapse = note(proposal, "Needs");
        String expected = note(proposal, "Harm");
        bugs.add(Section.row(name, source, expected, lapse, verdict, harmsFor(review, lapse)));
      } else {
        designs.add(Section.row(name, source, verdict, review.gist()));
      }
      if (isBug ? review.verdict() != Verdict.WORSE : review.verdict() == Verdict.NO_VERDICT) {
        problems.add(name + " is " + verdict);
      }
      if (!review.twinConforms()) {
        problems.add("the twin of " + name + " does not conform");
      }
    }
    String passed =
        "PASSED: %s worse than current, and %s with a verdict."
            .formatted(
                Words.count(bugs.size(), "fixed bug"),
                Words.count(designs.size(), "argued design"));
    return new Report(
        "history",
        problems.isEmpty() ? Status.NOTHING_NEW : Status.FOUND,
        problems.isEmpty() ? passed : "FAILED: " + String.join("; ", problems) + ".",
        List.of(
            Section.of("bugs", "Fixed bugs")
                .table(
                    List.of("rule", "source", "harm expected", "needs", "verdict", "harm found"),
                    bugs.stream()),
            Section.of("designs", "Argued designs")
                .table(List.of("rule", "source", "verdict", "harm found"), designs.stream()),
            Section.of("limits", "Limits")
                .notes(
                    List.of(
                        "These bugs were known when the model was designed, so this is a regression test and no measure of reach.",
                        Verification.BOUNDED))));
  }

  /** Describes the new harm to the careful client or to one with this lapse, worst first. */
  private static String harmsFor(Conclusion review, String lapse) {
    List<ComparedFinding> worse =
        review.worse().stream()
            .filter(
                each -> each.finding().byCarefulClient() || each.finding().lapse().equals(lapse))
            .toList();
    return worse.isEmpty()
        ? review.gist()
        : worse.get(0).harm().words()
            + worse.stream()
                .map(each -> each.finding().what())
                .distinct()
                .limit(4)
                .collect(joining("; ", " (", ")"));
  }

  private static Stream<Source> all(Spec spec) {
    return GROUPS.stream()
        .flatMap(
            group -> spec.proposals().stream().filter(proposal -> group.equals(group(proposal))));
  }

  private static String name(Source proposal) {
    return Words.kebab(proposal.name());
  }

  private static String group(Source proposal) {
    return StringUtils.substringBefore(
        StringUtils.substringAfterLast(proposal.origin(), "proposals/"), "/");
  }

  private static String note(Source proposal, String key) {
    return Objects.toString(
        StringUtils.substringBetween(proposal.text(), "\\* " + key + ": ", "\n"), "");
  }
}
