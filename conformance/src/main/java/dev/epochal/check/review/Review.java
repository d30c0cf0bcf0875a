package dev.epochal.check.review;

import static java.util.Objects.requireNonNull;

import dev.epochal.check.review.Conclusion.Verdict;
import dev.epochal.check.review.FindingChanges.Effect;
import dev.epochal.check.verify.ConformanceCheck;
import dev.epochal.check.verify.Verification;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.explore.Explorer;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a change of rules breaks, fixes and otherwise alters, within the bounds of some scopes. */
public final class Review {

  private final Side base;
  private final Side proposal;
  private final FindingChanges findings;
  private final CallChanges calls;
  private final List<String> unused;

  /** Compares two rule sets, for a client that never keeps the obligations in {@code without}. */
  public Review(
      Explorer explorer, Judge old, Judge changed, List<Scope> scopes, List<String> without) {
    List<Scope> wanted = scopes.stream().map(scope -> scope.without(without)).toList();
    Map<String, Scope> oldScopes =
        old.rules().spec().scopes().stream()
            .collect(Collectors.toMap(Scope::name, scope -> scope.without(without)));
    Searches searches =
        new Searches(
            explorer, old, changed, wanted, scope -> oldScopes.getOrDefault(scope.name(), scope));
    base = searches.base();
    proposal = searches.proposal();
    unused = Verification.unusedRules(changed.rules(), proposal.results());
    findings = new FindingChanges(base, proposal, without.isEmpty());
    calls = new CallChanges(base, proposal);
  }

  public Report report() {
    List<Section> sections = new ArrayList<>(List.of(redefinitions()));
    sections.addAll(findings.tables());
    sections.addAll(List.of(calls.table(), twin(), Verification.explored(proposal.results())));
    sections.add(
        Section.of("histories", "Histories")
            .stories(Stream.concat(findings.stories(), calls.stories())));
    Status status =
        verdict() == Verdict.NO_VERDICT
            ? Status.NO_VERDICT
            : verdict() == Verdict.WORSE || !twinConforms() ? Status.FOUND : Status.NOTHING_NEW;
    String line =
        "%s: %s against %s: %s%s.%s"
            .formatted(
                verdict().words(),
                proposal.name(),
                base.name(),
                gist(),
                twinConforms() ? "" : "; its Java twin does not conform",
                leftOut());
    return new Report("review", status, line, sections);
  }

  public Conclusion conclusion() {
    return new Conclusion(
        verdict(),
        gist(),
        findings.having(Effect.WORSE).stream()
            .map(shift -> new Conclusion.Harmful(shift.finding(), shift.harm()))
            .toList(),
        twinConforms());
  }

  private Verdict verdict() {
    return !unused.isEmpty()
        ? Verdict.NO_VERDICT
        : !findings.having(Effect.WORSE).isEmpty()
            ? Verdict.WORSE
            : !findings.having(Effect.BETTER).isEmpty()
                ? Verdict.BETTER
                : findings.isEmpty() && calls.size() == 0 ? Verdict.NO_CHANGE : Verdict.CHANGED;
  }

  /** The verdict's reason, in one clause. */
  private String gist() {
    return switch (verdict()) {
      case NO_VERDICT -> "no scope ever evaluated the new " + String.join(", ", unused);
      case WORSE ->
          "it brings "
              + worst(Effect.WORSE)
              + (findings.having(Effect.BETTER).isEmpty()
                  ? ""
                  : ", and removes " + worst(Effect.BETTER));
      case BETTER ->
          "it removes " + worst(Effect.BETTER) + ", and nothing got worse within the bounds";
      case CHANGED ->
          Words.count(calls.size(), "kind")
              + " of call changed, and nothing got worse or better within the bounds";
      case NO_CHANGE -> "no call and no finding differs within the bounds";
    };
  }

  private boolean twinConforms() {
    return mismatched().isEmpty();
  }

  /** In a few scopes even a rule that never checkpoints can look better. */
  private String leftOut() {
    List<Scope> searched = proposal.results().stream().map(Explorer.Result::scope).toList();
    Set<String> names = searched.stream().map(Scope::name).collect(Collectors.toSet());
    long others =
        proposal.judge().rules().spec().scopes().stream()
            .filter(scope -> scope.tier() == Scope.Tier.QUICK && !names.contains(scope.name()))
            .count();
    return others == 0 || verdict() == Verdict.WORSE
        ? ""
        : " This leaves out "
            + Words.count(others, "quick scope")
            + (searched.stream().anyMatch(Scope::checksLiveness) ? "." : ", and liveness.");
  }

  /** The careful client's worst shift, or else the worst of any lapse. */
  private String worst(Effect effect) {
    List<Shift> shifts = findings.having(effect);
    Shift first = shifts.get(0);
    String client =
        first.finding().byCarefulClient()
            ? "for the careful client"
            : "when the client breaks " + first.finding().lapse();
    return "a "
        + first.harm().words()
        + " "
        + client
        + " ("
        + first.finding().what()
        + ")"
        + (shifts.size() > 1 ? " and " + Words.count(shifts.size() - 1, "other finding") : "");
  }

  private Section redefinitions() {
    RuleSet rules = proposal.judge().rules();
    String note =
        rules.redefined().isEmpty() ? "None." : String.join(", ", rules.redefined().keySet());
    return Section.of("rules", "Redefined rules")
        .notes(rules.isCurrent() ? List.of() : List.of(note));
  }

  private Section twin() {
    Section section = Section.of("twin", "Java twin");
    if (JavaEngine.twinOf(proposal.judge().rules().name()).isEmpty()) {
      return section.notes(List.of("There is none, and a review needs none."));
    }
    long steps =
        proposal.results().stream().mapToLong(result -> result.found().distinctSteps()).sum();
    return mismatched()
        .map(
            result ->
                section
                    .notes(List.of("It does not conform."))
                    .stories(
                        Stream.of(
                            ConformanceCheck.story(
                                result.scope(),
                                requireNonNull(result.found().mismatch()),
                                proposal.judge()))))
        .orElse(
            section.notes(
                List.of("It conforms on all " + Words.count(steps, "distinct step") + ".")));
  }

  private Optional<Explorer.Result> mismatched() {
    return proposal.results().stream()
        .filter(result -> result.found().mismatch() != null)
        .findFirst();
  }
}
