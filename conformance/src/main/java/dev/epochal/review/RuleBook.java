package dev.epochal.review;

import static java.util.stream.Collectors.joining;

import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.spec.Rule;
import dev.epochal.spec.Source;
import dev.epochal.spec.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.regex.Pattern;

/** The rules, for a reader who means to change one. */
public record RuleBook(Spec spec) {
  /** The rules whose name, meaning, place or definition has the word. */
  public Report list(String word) {
    List<Rule> rules =
        Rule.allOf(spec).stream()
            .filter(rule -> Words.lower(rule.toString()).contains(Words.lower(word)))
            .toList();
    if (rules.isEmpty()) {
      throw new BadInput("no rule mentions " + word + "." + Words.suggestion(word, names()));
    }
    return new Report(
        "rules",
        Status.NOTHING_NEW,
        Words.count(rules.size(), "rule") + ". Start a change with: epochal propose NAME RULE...",
        rules.stream()
            .map(
                rule -> {
                  List<String> notes = new ArrayList<>(List.of(rule.meaning()));
                  SortedSet<String> guards =
                      Spec.guardsIn(List.of(new Source(rule.module(), "", rule.definition())));
                  if (!guards.isEmpty()) {
                    notes.add("Guards: " + String.join(", ", guards));
                  }
                  notes.add(
                      "In "
                          + rule.module()
                          + ".tla"
                          + (rule.place().isEmpty() ? "" : ". In WiredTiger: " + rule.place()));
                  return Section.of(rule.name(), rule.signature()).notes(notes);
                })
            .toList());
  }

  /** A module that redefines the rules as they are today, ready to edit. */
  public String proposal(String module, List<String> ruleNames) {
    ruleNames.forEach(name -> Words.requireKnown("rule", name, names()));
    List<String> definitions = new ArrayList<>();
    for (Rule rule : Rule.allOf(spec)) {
      if (ruleNames.contains(rule.name())) {
        addHelpers(rule.definition(), rule.module(), definitions);
        definitions.add("\\* " + rule.meaning() + "\n" + rule.definition());
      }
    }
    String others =
        names().stream().filter(name -> !ruleNames.contains(name)).collect(joining("|"));
    String body = definitions.stream().distinct().collect(joining("\n\n"));
    return """
        ---- MODULE %s ----
        \\* Say here what this changes, and why. State.tla explains the words.
        EXTENDS State
        LOCAL Old == INSTANCE Rules

        %s
        ====
        """
        .formatted(
            module,
            others.isEmpty() ? body : body.replaceAll("\\b(" + others + ")(?=[(\\[])", "Old!$1"));
  }

  /** Adds the LOCAL definitions that a text uses, each after those that it uses itself. */
  private void addHelpers(String text, String module, List<String> helpers) {
    Pattern.compile("(?m)^LOCAL (\\w+).*\\n(?:\\h+.*\\n)*")
        .matcher(spec.file(module + ".tla").orElseThrow())
        .results()
        .filter(
            helper ->
                !helper.group().stripTrailing().equals(text)
                    && Pattern.compile("\\b" + helper.group(1) + "\\(").matcher(text).find())
        .forEach(
            helper -> {
              addHelpers(helper.group().stripTrailing(), module, helpers);
              helpers.add(helper.group().stripTrailing());
            });
  }

  private List<String> names() {
    return Rule.allOf(spec).stream().map(Rule::name).toList();
  }
}
