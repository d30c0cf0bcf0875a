package dev.epochal.maintain.recall;

import dev.epochal.maintain.mutate.Edit;
import dev.epochal.model.ProposalTemplate;
import dev.epochal.model.Rule;
import dev.epochal.model.Spec;
import dev.epochal.tla.Definition;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * One small edit of a rule, or of its helper.
 *
 * @param kind what sort of slip it is
 */
record Slip(String kind, Definition definition, Edit edit) {
  /** The kind of an edit that changes no value. */
  static final String HARMLESS = "a harmless rewrite";

  /** Whether it is in this rule, or in this module's file. */
  boolean isIn(String place) {
    return place.equals(definition.name()) || place.equals(definition.module() + ".tla");
  }

  /** The edit in a few words. */
  String describe() {
    return "%s, line %d: %s to %s"
        .formatted(
            definition.name(),
            edit.extent().line(),
            brief(edit.original()),
            brief(edit.replacement()));
  }

  /** A proposal of this name with the edit in it. It fails if the edit does not parse. */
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
