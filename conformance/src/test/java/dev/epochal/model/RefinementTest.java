package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.proposal;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.support.Words;
import dev.epochal.testing.Fixtures;
import dev.epochal.tla.Configuration;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stock TLC checks spec/refinement on exported models, which have no view. */
class RefinementTest {
  @TempDir Path folder;

  @Test
  @Tag("slow")
  @Tag("long")
  void theCurrentRulesAreWellTypedAndRefineTheLedger() throws Exception {
    assertThat(check("current", "TypeOK", "Faithful")).contains("No error has been found");
  }

  @Test
  @Tag("slow")
  void theFirstTicketsRulesDoNot() throws Exception {
    assertThat(check("step-up-by-checkpoint-epoch", "TypeOK"))
        .containsPattern("Action property .* of module Ledger is violated");
  }

  @Test
  @Tag("slow")
  void aWrongFieldBreaksTypeOkAndAnAddedOneDoesNot() throws Exception {
    Path wrong =
        proposal(
            folder,
            "Wrong",
            """
        NodeExt == [led |-> FALSE]
        StepUpEffect(n, call) == [Old!StepUpEffect(n, call) EXCEPT !.role = "chief"]""");

    assertThat(check(wrong.toString(), "TypeOK"))
        .contains("Invariant TypeOK is violated", "step_up");
  }

  @Test
  void theSchemaIsWhatTypesSays() {
    ParsedSpec types = withRefinement().parsed("Types");

    assertThat(described(types, types.definition("Types", "OpenNodes").orElseThrow().body()))
        .isEqualTo(described(Schema.NODE));
  }

  private static Object described(Sort sort) {
    if (sort instanceof RecordSort record) {
      Map<String, Object> fields = new TreeMap<>(record.hasExt() ? Map.of("ext", "Any") : Map.of());
      record.fields().forEach(field -> fields.put(field.name(), described(field.sort())));
      return fields;
    } else if (sort instanceof Sort.Maybe maybe) {
      return List.of("Maybe", described(maybe.record()));
    } else if (sort instanceof Sort.PerTable tables) {
      return List.of(
          "$SetOfFcns",
          "Name",
          described(
              tables.cell() instanceof RecordSort cell ? new Sort.Maybe(cell) : tables.cell()));
    } else if (sort instanceof Sort.ListOf list) {
      return List.of("Seq", described(list.element()));
    }
    return sort instanceof Sort.Word word
        ? word.constants().keySet()
        : sort == Sort.Plain.FLAG
            ? "BOOLEAN"
            : StringUtils.capitalize(Words.lower(sort.toString().replace("ENTRY_", "")));
  }

  private static Object described(ParsedSpec types, Term term) {
    if (term.is("$SetOfRcds")) {
      return term.operands().stream()
          .collect(
              toMap(pair -> pair.operand(0).literal(), pair -> described(types, pair.operand(1))));
    } else if (term.is("$SetEnumerate")) {
      return term.operands().stream().map(Term::literal).collect(toSet());
    } else if (!term.operands().isEmpty()) {
      return Stream.concat(
              Stream.of(term.operator()),
              term.operands().stream().map(operand -> described(types, operand)))
          .toList();
    }
    return types
        .definitionOf(term)
        .map(Definition::body)
        .filter(body -> body.operator().startsWith("$SetOf"))
        .map(body -> described(types, body))
        .orElse(term.operator());
  }

  private String check(String rules, String... invariants) throws Exception {
    String text = SPEC.file("refinement/MCRefinement.cfg").orElseThrow();
    Configuration config =
        Configuration.Reader.SHARED
            .read("", text.replaceAll("(?m)^INVARIANTS.*", ""))
            .withSection("INVARIANTS", List.of(invariants));
    Scope scope =
        new Scope("refinement", Scope.Tier.QUICK, "", "MCRefinement", List.of(), config, "");
    assertThat(config.sections()).doesNotContainKey("VIEW").containsKey("PROPERTY");
    return Fixtures.stockTlc(RuleSet.of(withRefinement(), List.of(rules)).files(scope)).out();
  }

  private static Spec withRefinement() {
    Spec spec = SPEC;
    for (Map.Entry<String, String> file : SPEC.files("refinement/.*tla").entrySet()) {
      spec = spec.with(file.getKey().replace("refinement/", ""), file.getValue());
    }
    return spec;
  }
}
