package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.support.TextFile;
import dev.epochal.tla.Definition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProposalTemplateTest {
  @TempDir Path folder;

  @Test
  void anUneditedDraftOfEachRuleLoadsAndHasItsTree() {
    List<Rule> rules = SPEC.parsed().rules();
    assertThat(rules).hasSizeGreaterThanOrEqualTo(54);
    assertDraftsAreTheirRules(SPEC, rules);
  }

  @Test
  void aListOfConjunctsMovesWithItsFirstLine() {
    String rule =
        """
        NodeExt == Nil
        Extra(n) == NodeExt = Nil \\/ /\\ \\/ n.modified
                                        \\/ IsLeader(n)
                                     /\\ InWindow(n)
        """;
    Spec spec =
        SPEC.with(
            "Rules.tla", SPEC.file("Rules.tla").orElseThrow().replace("NodeExt == Nil", rule));

    assertDraftsAreTheirRules(spec, List.of(spec.parsed().rule("Extra").orElseThrow()));
  }

  /** Each draft has one rule, so that they load together in one run of the parser. */
  private void assertDraftsAreTheirRules(Spec spec, List<Rule> rules) {
    List<String> files = new ArrayList<>();
    for (Rule rule : rules) {
      Path file = folder.resolve("Of" + rule.name() + ".tla");
      TextFile.write(
          file,
          new ProposalTemplate(spec.parsed(), List.of(rule.name())).module("Of" + rule.name()));
      files.add(file.toString());
    }
    RuleSet drafts = RuleSet.of(spec, files);

    assertThat(rules)
        .allSatisfy(
            rule -> {
              assertThat(drafts.definition(rule).module()).isEqualTo("Of" + rule.name());
              assertThat(trees(drafts.parsed(), drafts.definition(rule)))
                  .isEqualTo(trees(spec.parsed(), rule.definition()));
            });
  }

  private static List<String> trees(ParsedSpec spec, Definition definition) {
    return spec.withHelpers(definition).stream()
        .flatMap(each -> each.body().all().stream())
        .map(term -> term.operator() + term.literal() + term.operands().size())
        .toList();
  }
}
