package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engine.Rules;
import dev.epochal.engine.twins.Twins;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProposalTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "TakesLegacyPth(n) == TRUE | Did you mean TakesLegacyPath?",
        "LOCAL TakesLegacyPth(n) == TRUE | Did you mean TakesLegacyPath?",
        "LOCAL TakesLegacyPath(n) == TRUE | would do nothing",
        "TakesLegacyPath(n, t) == TRUE | the rule is TakesLegacyPath(n)",
        "TakesLegacyPath(n) == InEpocMode(n) | Did you mean InEpochMode?",
        "TakesLegacyPath(n) == Old!TakesLegacyPth(n) | Did you mean TakesLegacyPath?",
        "TakesLegacyPath(n) == SkipsCheckpoint(n) | Old!SkipsCheckpoint",
        "TakesLegacyPath(n) == IF n THEN ELSE | syntax error",
        "TakesLegacyPath(n) == n.last.epch = None | Did you mean epoch?",
        "TakesLegacyPath(n) == n.role = \"Leader\" | Did you mean leader?",
        "FailureEffect(n, newest, call) == IF call.option = \"nowait\" THEN n ELSE n | Did you mean no_wait?",
        "TakesLegacyPath(n) == n.stableEpoch + 1 > n.last.epoch | arithmetic",
        "TakesLegacyPath(n) == LET i == n.stableEpoch IN i - 1 > None | arithmetic",
        "TakesLegacyPath(n) == n.stableEpoch > 5 | no number but None",
        "StepDownEffect(n) == [n EXCEPT !.modifed = TRUE] | Did you mean modified?",
        "BeginGuards(n) == Without(Old!BeginGuards(n), \"stable-row-unpublished\") | Did you mean stable-rows-unpublished?",
        "BeginGuards(n) == <<Guard(\"busy\", TRUE, \"EBUSSY\")>> | Did you mean EBUSY?",
        "PickupHolds == <<Hold(<<\"merge\", \"recrod\">>, TRUE)>> | Did you mean record?",
        "LOCAL Base == INSTANCE NoEpochBoundry | Did you mean NoEpochBoundary?",
        "TakesLegacyPath(n) == n.last.epoch == None | TLA+ has =",
        "TakesLegacyPath(n) == n.stableEpoch != None | TLA+ has =",
        "TakesLegacyPath(n) == IsLeader(n) && InWindow(n) | TLA+ has =",
        "TakesLegacyPath(n) == !IsLeader(n) | TLA+ has =",
        "TakesLegacyPath(n) == n.queue[1][1].kind = \"DROP\" | The kinds are CREATE, REMOVE.",
        "InWindow(n) == FALSE | InWindow"
      })
  void refusesWhatWouldNotMeanWhatItSays(String body, String message) {
    Path file = proposal(folder, "Mistaken", body);
    assertThatThrownBy(() -> load(file))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(file + ":4")
        .hasMessageContaining(message);
  }

  @Test
  void refusesARuleBelowTheClosingLine() {
    Path file = proposal(folder, "Below", "====\nTakesLegacyPath(n) == TRUE");
    assertThatThrownBy(() -> load(file))
        .hasMessageStartingWith(file + ":5")
        .hasMessageContaining("would do nothing");
  }

  @Test
  void inheritsTheRulesOfAProposalThatItBuildsOn() {
    proposal(
        folder,
        "First",
        "TakesLegacyPath(n) == TRUE\nCancelsCreate(n, t) == Len(n.queue[t]) - 1 > 0");
    RuleSet rules =
        load(
            proposal(
                folder,
                "Second",
                "LOCAL Base == INSTANCE First\nTakesLegacyPath(n) == ~Base!TakesLegacyPath(n)"));
    assertThat(rules.redefined().get("CancelsCreate").name()).isEqualTo("First");
    assertThat(rules.redefined().get("TakesLegacyPath").name()).isEqualTo("Second");
  }

  @Test
  void everyShippedProposalLoadsAndRedefinesSomething() {
    assertThat(
            SPEC.proposals().parallelStream()
                .map(source -> RuleSet.of(SPEC, List.of(source.name()))))
        .hasSizeGreaterThan(24)
        .allSatisfy(rules -> assertThat(rules.redefined()).isNotEmpty());
  }

  @Test
  void everyTwinHasItsProposal() {
    assertThat(SPEC.proposals().stream().map(source -> Words.kebab(source.name())))
        .containsAll(Twins.names());
  }

  @Test
  void javaRulesCarryTheNamesOfTheSpecs() {
    Stream<String> java =
        Stream.of(Rules.class.getMethods())
            .filter(method -> !Modifier.isStatic(method.getModifiers()))
            .map(Method::getName)
            .map(StringUtils::capitalize);
    assertThat(java)
        .hasSizeGreaterThan(40)
        .isSubsetOf(SPEC.parsed().rules().stream().map(Rule::name).toList());
  }

  @Test
  void everyRuleSaysWhatItMeans() {
    assertThat(SPEC.parsed().rules())
        .allSatisfy(rule -> assertThat(rule.meaning()).as(rule.name()).endsWith("."));
  }

  private static RuleSet load(Path file) {
    return RuleSet.of(SPEC, List.of(file.toString()));
  }
}
