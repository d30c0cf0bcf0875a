package dev.epochal.reference;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.search.Pins;
import dev.epochal.support.Words;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The report of {@code scopes}: what each scope is for, and how large it is. */
public record ScopeIndex(Spec spec, List<Scope> scopes) {
  public Report report() {
    return new Report(
        "scopes",
        Status.NOTHING_NEW,
        Words.count(scopes.size(), "scope")
            + ". Search one with --scope NAME, and widen it with --nodes, --tables, --ops or --rows.",
        Stream.concat(Stream.of(restrictions()), scopes.stream().map(this::section)).toList());
  }

  private Section restrictions() {
    return Section.of("restrictions", "Restrictions")
        .notes(
            List.of(
                "To stay small, a restricted scope's client uses only the features that are listed for it, and:"))
        .table(
            List.of("restriction", "the client"),
            RuleSet.current(spec).evaluator().call("RestrictionList").elements().stream()
                .map(
                    one ->
                        Section.row(one.field("name").asString(), one.field("says").asString())));
  }

  private Section section(Scope scope) {
    String size =
        Pins.of(spec, scope)
            .map(
                pins ->
                    Words.count(pins.states(), "state")
                        + (pins.predates(spec, scope) ? " before the spec was changed" : ""))
            .orElse("not yet searched");
    String client =
        scope.isWild()
            ? "the wild client"
            : scope.mode().word()
                + " mode"
                + (scope.makesAnyCall() ? "" : ", restricted")
                + (scope.checksLiveness() ? ", liveness" : "");
    String tier = StringUtils.capitalize(Words.lower(scope.tier().name()));
    String summary = "%s tier, %s; %s; %s.".formatted(tier, client, scope.bounds(), size);
    String features = listed("Features", scope.features());
    Stream<String> notes =
        Stream.of(scope.about(), summary, features, listed("Lapses", scope.lapses()));
    return Section.of(scope.name(), scope.name())
        .notes(notes.filter(note -> !note.isEmpty()).toList());
  }

  private static String listed(String label, List<String> words) {
    return words.isEmpty() ? "" : label + ": " + String.join(", ", words) + ".";
  }
}
