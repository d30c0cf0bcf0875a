package dev.epochal.review;

import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.explore.Explorer;
import dev.epochal.explore.Finding;
import dev.epochal.explore.Witnessed;
import dev.epochal.history.Harm;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.spec.RuleSet;
import dev.epochal.spec.Scope;
import dev.epochal.spec.Spec;
import dev.epochal.verify.PromiseCheck;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to do about a publish at an epoch that the last checkpoint covers: each remedy, for each
 * client.
 */
public record Remedies(Explorer explorer, Spec spec) {
  private record Choice(String says, String name) {}

  private static final String SCOPE = "races";
  private static final List<Choice> CLIENTS =
      List.of(
          new Choice("careful", Finding.CAREFUL),
          new Choice("adopts ahead of replay", "apply-before-adopting"),
          new Choice("gives a covered epoch", "rising-epochs"));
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
    Scope scope = spec.scope(SCOPE);
    List<List<Object>> worst = new ArrayList<>();
    List<List<Object>> details = new ArrayList<>();
    List<Explorer.Result> results =
        REMEDIES.parallelStream()
            .map(remedy -> explorer.recall(RuleSet.of(spec, List.of(remedy.name)), scope, null))
            .toList();
    Judge judge = new Judge(RuleSet.current(spec));
    for (int i = 0; i < REMEDIES.size(); i++) {
      List<Object> row = new ArrayList<>(List.of(REMEDIES.get(i).says, REMEDIES.get(i).name));
      for (Choice client : CLIENTS) {
        List<Witnessed> found =
            PromiseCheck.worstFirst(
                    results.get(i).found().findings().stream()
                        .filter(each -> each.finding().lapse().equals(client.name)),
                    judge)
                .toList();
        row.add(Harm.worst(found.stream().map(each -> each.harm(judge))).words());
        if (!found.isEmpty()) {
          details.add(
              Section.row(
                  client.says,
                  REMEDIES.get(i).name,
                  found.stream().map(each -> each.finding().what()).collect(joining("; "))));
        }
      }
      worst.add(row);
    }
    details.sort(Comparator.comparing(row -> row.get(0).toString()));
    return new Report(
        "remedies",
        Status.NOTHING_NEW,
        "A publish at a covered epoch: the worst harm under each remedy, for each client.",
        List.of(
            Section.of("harms", "Worst harm")
                .table(
                    Stream.concat(
                            Stream.of("remedy", "proposal"), CLIENTS.stream().map(Choice::says))
                        .toList(),
                    worst.stream()),
            Section.of("findings", "All findings, worst first")
                .table(List.of("client", "proposal", "findings"), details.stream()),
            Section.of("scopes", "Explored")
                .notes(
                    List.of(
                        "Scope " + SCOPE + ": " + scope.bounds() + ".", Verification.BOUNDED))));
  }
}
