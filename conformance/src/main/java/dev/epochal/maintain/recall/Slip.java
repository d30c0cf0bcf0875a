package dev.epochal.maintain.recall;

import dev.epochal.maintain.mutate.Edit;
import dev.epochal.model.ProposalTemplate;
import dev.epochal.model.Rule;
import dev.epochal.model.Spec;
import dev.epochal.tla.Definition;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * A small mistake in a rule, or in one of its helpers.
 *
 * @param kind the kind of mistake, in the words of the report
 * @param definition the rule or helper that is edited
 */
record Slip(String kind, Definition definition, Edit edit) {
  /** The kind for an edit that changes no value, and so must not be called worse. */
  static final String HARMLESS = "a harmless rewrite";

  boolean isHarmless() {
    return kind.equals(HARMLESS);
  }

  /** Whether the slip is in the rule, or the module's file, that has this name. */
  boolean isIn(String place) {
    return place.equals(definition.name()) || place.equals(definition.module() + ".tla");
  }

  /** Describes the edit on one line. */
  String describe() {
    String change = brief(edit.original()) + " to " + brief(edit.replacement());
    return definition.name() + ", line " + edit.extent().line() + ": " + change;
  }

  /** Writes a proposal that redefines the affected rules. It throws if they do not parse. */
  String proposal(String name, Spec spec) {
    List<String> rules =
        spec.parsed().rules().stream()
            .filter(rule -> spec.parsed().withHelpers(rule.definition()).contains(definition))
            .map(Rule::name)
            .toList();
    return new ProposalTemplate(edit.applyTo(spec).parsed(), rules).module(name);
  }

  private static String brief(String text) {
    return StringUtils.abbreviate(StringUtils.normalizeSpace(text), 48);
  }
}
