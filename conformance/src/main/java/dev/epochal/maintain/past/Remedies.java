package dev.epochal.maintain.past;

import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.verify.PromiseCheck;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Compares the remedies for one problem, a publish at an epoch that the last checkpoint already
 * covers, by the harm that each leaves to each kind of client.
 */
public record Remedies(Explorer explorer, Spec spec) {
  private record Choice(String says, String name) {}

  private record Client(String says, String lapse, Scope scope) {}

  private static final List<Choice> REMEDIES =
      List.of(
          new Choice("none", "no-checkpoint-floor"),
          new Choice("refuse, in the old order", "prune-before-record"),
          new Choice("refuse, in the ticket's order", "record-before-prune"),
          new Choice("the same, read under the queue lock", "record-before-prune-locked"),
          new Choice("refuse, under one lock", RuleSet.CURRENT),
          new Choice("accept, and discard the entry", "discard-covered-publish"),
          new Choice("prune by reach, not by epoch", "prune-by-reach"));

  public Report compare() {
    Scope races = spec.scope("races");
    // A lone node has the newest checkpoint, so its guard always knows which epochs are covered.
    Scope alone = spec.scope("slow-start").with("Lapses", List.of("rising-epochs"));
    List<Client> clients =
        List.of(
            new Client("careful", Finding.CAREFUL, races),
            new Client("adopts ahead of replay", "apply-before-adopting", races),
            new Client("gives a covered epoch", "rising-epochs", alone),
            new Client("the same with a lagging node", "rising-epochs", races));
    Judge judge = new Judge(RuleSet.current(spec));
    List<List<Object>> worst = new ArrayList<>();
    List<List<Object>> details = new ArrayList<>();
    for (Choice remedy : REMEDIES) {
      List<Explorer.Result> results =
          explorer.cachedOrSearch(RuleSet.of(spec, List.of(remedy.name)), List.of(races, alone));
      List<Object> row = new ArrayList<>(List.of(remedy.says, remedy.name));
      for (Client client : clients) {
        Stream<Counterexample> all =
            results.stream()
                .filter(result -> result.scope().equals(client.scope))
                .flatMap(result -> result.found().findings().stream())
                .filter(each -> each.finding().lapse().equals(client.lapse));
        List<Counterexample> found = PromiseCheck.worstFirst(all, judge).toList();
        row.add(Harm.worst(found.stream().map(each -> each.harm(judge))).words());
        if (!found.isEmpty()) {
          Stream<String> what = found.stream().map(each -> each.finding().what()).distinct();
          details.add(Section.row(client.says, remedy.name, what.collect(joining("; "))));
        }
      }
      worst.add(row);
    }
    details.sort(Comparator.comparing(row -> row.get(0).toString()));
    List<String> columns =
        Stream.concat(Stream.of("remedy", "proposal"), clients.stream().map(Client::says)).toList();
    List<String> bounds =
        List.of(
            "Scope races: " + races.bounds() + ". With no lagging node: " + alone.bounds() + ".",
            Verification.BOUNDED);
    return new Report(
        "remedies",
        Status.NOTHING_NEW,
        "A publish at a covered epoch: the worst harm under each remedy, for each client.",
        List.of(
            Section.of("harms", "Worst harm").table(columns, worst.stream()),
            Section.of("findings", "All findings, worst first")
                .table(List.of("client", "proposal", "findings"), details.stream()),
            Section.of("scopes", "Explored").notes(bounds)));
  }
}
