package dev.epochal.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.history.Flaw;
import dev.epochal.history.Mode;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.ScenarioWriter;
import dev.epochal.model.Catalog;
import dev.epochal.model.RuleSet;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Finding;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A history as a report shows it, with its explanation and the way to replay it.
 *
 * @param name the name for its scenario file, or empty if none is to be saved
 * @param explanation sentences, the most important first
 * @param replayWith the options with which {@code epochal run} replays it
 * @param base the same calls under the rules that it is compared with, if any
 * @param file where its scenario was saved, or empty
 * @param rules the rules that the trace ran under
 * @param ending further lines for the end of its scenario
 */
public record Story(
    String name,
    List<String> explanation,
    Trace trace,
    String replayWith,
    @Nullable Story base,
    String file,
    RuleSet rules,
    List<String> ending) {
  public static Story of(String name, List<String> explanation, Trace trace, RuleSet rules) {
    return new Story(name, explanation, trace, rules.options(), null, "", rules, List.of());
  }

  /** The story of a finding: the promise, what is wrong, and the lapse that led to it. */
  public static Story of(Counterexample found, Judge judge) {
    Finding finding = found.finding();
    String promise = finding.promise();
    Trace trace = found.trace(judge);
    Catalog catalog = judge.catalog();
    String broken = "Broken (" + promise + "): " + catalog.promises().get(promise) + ".";
    String wrong =
        trace
            .flaws()
            .filter(flaw -> flaw.kind().equals(finding.kind()) && flaw.promise().equals(promise))
            .map(Flaw::sentence)
            .reduce((first, last) -> last)
            .orElse(StringUtils.capitalize(catalog.flaw(finding.kind()).says()) + ".");
    String client = finding.byCarefulClient() ? found.client() : "breaks " + finding.lapse();
    Mode mode = found.mode() == Mode.SERVER ? Mode.EPOCH : found.mode();
    String setting =
        "Harm: %s. Client: %s. Mode: %s. Scope: %s."
            .formatted(found.harm(judge).words(), client, mode.word(), found.scope());
    String cause = finding.guard().isEmpty() ? finding.kind() : finding.guard();
    String name = String.join(".", judge.rules().name(), found.client(), promise, cause);
    return of(name, List.of(broken, wrong, setting), trace, judge.rules());
  }

  public Story explained(List<String> sentences) {
    return new Story(name, sentences, trace, replayWith, base, file, rules, ending);
  }

  public Story replayedWith(String options) {
    return new Story(name, explanation, trace, options, base, file, rules, ending);
  }

  public Story beside(Trace baseTrace, RuleSet baseRules) {
    Story base = of("", List.of(), baseTrace, baseRules);
    return new Story(name, explanation, trace, replayWith, base, file, rules, ending);
  }

  /** Ends the scenario by expecting a table's last state, or the node's if the name is empty. */
  public Story expecting(String table) {
    List<String> lines =
        ScenarioWriter.expectations(trace.events().get(trace.events().size() - 1), table);
    return new Story(name, explanation, trace, replayWith, base, file, rules, lines);
  }

  public String scenario() {
    List<String> comments = new ArrayList<>(explanation);
    if (!replayWith.isEmpty()) {
      comments.add("Run with: " + replayWith);
    }
    return ScenarioWriter.write(comments, trace)
        + ending.stream().map(line -> line + "\n").collect(joining());
  }

  /** The index of the first step that differs from the base, or else the number of steps. */
  int firstDifference() {
    int never = trace.events().size();
    return base == null ? never : trace.partsFrom(base.trace).orElse(never);
  }

  String baseName() {
    return requireNonNull(base).rules.title();
  }

  /** The command that replays the saved scenario. */
  String replay() {
    return "epochal run " + (replayWith.isEmpty() ? "" : replayWith + " ") + Words.shell(file);
  }

  /** Saves the scenario under a name that no other has. {@code taken} maps names to their texts. */
  Story savedIn(Path folder, Map<String, String> taken) {
    if (name.isEmpty()) {
      return this;
    }
    String plain = name.replaceAll("[^\\w.+-]+", "-");
    String unique = plain;
    for (int i = 2; !taken.computeIfAbsent(unique, unused -> scenario()).equals(scenario()); i++) {
      unique = plain + "-" + i;
    }
    Path path = folder.resolve(unique + ".scenario");
    TextFile.write(path, scenario());
    return new Story(name, explanation, trace, replayWith, base, path.toString(), rules, ending);
  }
}
