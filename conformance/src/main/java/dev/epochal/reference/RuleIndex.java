package dev.epochal.reference;

import dev.epochal.model.ParsedSpec;
import dev.epochal.model.Rule;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.stream.Stream;

/** The report of {@code rules}, which helps a user to find the rule to change. */
public record RuleIndex(ParsedSpec spec) {
  /** Lists the rules that have the word in their module, meaning, place, guards or code. */
  public Report list(String word) {
    List<Rule> rules =
        spec.rules().stream().filter(rule -> mentions(rule, Words.lower(word))).toList();
    if (rules.isEmpty()) {
      List<String> names =
          Stream.concat(spec.rules().stream().map(Rule::name), spec.guards().stream()).toList();
      throw new BadInput("no rule mentions " + word + "." + Words.suggestion(word, names));
    }
    return new Report(
        "rules",
        Status.NOTHING_NEW,
        Words.count(rules.size(), "rule") + ". Start a change with: epochal propose NAME RULE...",
        rules.stream().map(this::section).toList());
  }

  private boolean mentions(Rule rule, String word) {
    // Engine.tla names the guards of the locks, but the Locks rules decide when they fire.
    Stream<String> locks =
        rule.name().startsWith("Locks")
            ? spec.guards().stream().filter(guard -> guard.endsWith("-lock"))
            : Stream.empty();
    return Stream.of(
            Stream.of(rule.module(), rule.meaning(), rule.place()),
            spec.withHelpers(rule.definition()).stream().map(spec::code),
            locks)
        .flatMap(texts -> texts)
        .anyMatch(text -> Words.lower(text).contains(word));
  }

  private Section section(Rule rule) {
    List<String> notes = new ArrayList<>(List.of(rule.meaning()));
    SortedSet<String> guards = spec.guardsOf(rule.definition());
    if (!guards.isEmpty()) {
      notes.add("Guards: " + String.join(", ", guards));
    }
    String place = rule.place().isEmpty() ? "" : ". In WiredTiger: " + rule.place();
    notes.add("In " + rule.module() + ".tla" + place);
    return Section.of(rule.name(), rule.signature()).notes(notes);
  }
}
