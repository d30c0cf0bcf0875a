package dev.epochal.maintain.recall;

import dev.epochal.model.Draft;
import dev.epochal.model.ParsedSpec;
import dev.epochal.model.Rule;
import dev.epochal.model.Source;
import dev.epochal.model.Spec;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * One small edit of a rule, or of its helper.
 *
 * @param kind what sort of slip it is
 * @param replacement the text that stands in the place of the term
 */
record Slip(String kind, Definition definition, Term term, String replacement) {
  /** The kind of an edit that changes no value. */
  static final String HARMLESS = "a harmless rewrite";

  /** Whether it is in this rule, or in this module's file. */
  boolean isIn(String place) {
    return place.equals(definition.name()) || place.equals(definition.module() + ".tla");
  }

  /** The edit in a few words. */
  String describe(ParsedSpec spec) {
    return "%s, line %d: %s to %s"
        .formatted(
            definition.name(),
            term.extent().line(),
            brief(spec.source(definition.module()).at(term.extent())),
            brief(replacement));
  }

  /** A proposal of this name with the edit in it. It fails if the edit does not parse. */
  String proposal(String name, Spec spec) {
    Source module = spec.parsed().source(definition.module());
    int start = module.start(term.extent());
    int end = module.end(term.extent());
    // What follows on the line keeps its column if it can, since it may start a list of conjuncts.
    String padded =
        term.extent().line() == term.extent().endLine()
            ? StringUtils.rightPad(replacement, end - start)
            : replacement;
    ParsedSpec edited =
        spec.with(module.name() + ".tla", StringUtils.overlay(module.text(), padded, start, end))
            .parsed();
    List<String> rules =
        spec.parsed().rules().stream()
            .filter(rule -> spec.parsed().withHelpers(rule.definition()).contains(definition))
            .map(Rule::name)
            .toList();
    return new Draft(edited, rules).module(name);
  }

  private static String brief(String text) {
    return StringUtils.abbreviate(StringUtils.normalizeSpace(text), 48);
  }
}
