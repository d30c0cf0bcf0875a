package dev.epochal.maintain.recall;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.epochal.model.ParsedSpec;
import dev.epochal.model.Source;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Every slip that can be planted in the rules' effects and decisions, from the parser's tree. */
final class Slips {
  /** Fields that hold the same sort of value, and so can be mixed up. */
  private static final Map<String, String> NEIGHBOURS =
      Map.of(
          "stableTs",
          "durableTs",
          "durableTs",
          "stableTs",
          "stepDownTs",
          "stableTs",
          "stableEpoch",
          "stepDownEpoch",
          "stepDownEpoch",
          "stableEpoch",
          "saved",
          "unsaved",
          "unsaved",
          "saved",
          "inWindow",
          "beforeEpochs");

  private static final Map<String, String> NEAR_OPERATORS =
      Map.of(
          "Max",
          "Min",
          "Min",
          "Max",
          "LatestIs",
          "AnyEntryOf",
          "AnyEntryOf",
          "LatestIs",
          "HasPart",
          "HasTable",
          "HasTable",
          "HasPart",
          "IsCreate",
          "IsRemove");

  private final Source module;
  private final Definition definition;
  private final List<Slip> slips = new ArrayList<>();

  private Slips(Source module, Definition definition) {
    this.module = module;
    this.definition = definition;
  }

  /** In the order of a seeded draw, in which the kinds take turns. */
  static List<Slip> drawn(ParsedSpec spec, long seed, boolean harmless) {
    Random random = new Random(seed);
    Map<String, List<Slip>> kinds =
        spec.rules().stream()
            .flatMap(rule -> spec.withHelpers(rule.definition()).stream())
            .distinct()
            .flatMap(definition -> new Slips(spec.source(definition.module()), definition).all())
            .filter(slip -> slip.kind().equals(Slip.HARMLESS) == harmless)
            .collect(groupingBy(Slip::kind, TreeMap::new, toCollection(ArrayList::new)));
    kinds.values().forEach(kind -> Collections.shuffle(kind, random));
    int turns = kinds.values().stream().mapToInt(List::size).max().orElse(0);
    return IntStream.range(0, turns)
        .boxed()
        .flatMap(
            turn ->
                kinds.values().stream()
                    .filter(kind -> turn < kind.size())
                    .map(kind -> kind.get(turn)))
        .toList();
  }

  /** The guards' own conditions are left to {@code mutate}, which drops and moves each. */
  private Stream<Slip> all() {
    Set<Term> inGuards =
        definition.body().all().stream()
            .filter(term -> term.is("Guard"))
            .flatMap(guard -> guard.all().stream())
            .collect(toSet());
    definition.body().all().stream()
        .filter(term -> !inGuards.contains(term) && term.extent().line() > 0)
        .forEach(this::visit);
    return slips.stream().filter(slip -> !slip.replacement().equals(text(slip.term())));
  }

  private void visit(Term term) {
    List<Term> operands = term.operands();
    switch (term.operator()) {
      case "$ConjList", "\\land" -> operands.forEach(conjunct -> leaveOut(conjunct, "TRUE"));
      case "$DisjList", "\\lor" -> operands.forEach(disjunct -> leaveOut(disjunct, "FALSE"));
      case "$IfThenElse" ->
          Stream.of("TRUE", "FALSE")
              .forEach(
                  truth ->
                      add(
                          module.name().equals("Locks")
                              ? "a lock kept or dropped"
                              : "a branch always taken",
                          term.operand(0),
                          truth));
      case "$Except" ->
          operands.stream().skip(1).map(pair -> pair.operand(1)).forEach(this::update);
      case "$RcdSelect" ->
          Optional.ofNullable(NEIGHBOURS.get(term.operand(1).literal()))
              .ifPresent(
                  other ->
                      add(
                          "the wrong field",
                          term,
                          StringUtils.substringBeforeLast(text(term), ".") + "." + other));
      case "$FcnApply" -> {
        if (term.operand(1).is("t") || term.operand(1).is("i")) {
          add("the wrong table or entry", term.operand(1), "1");
        }
      }
      case "\\union", "\\" ->
          operands.stream()
              .limit(term.is("\\") ? 1 : 2)
              .filter(this::isOnOneLine)
              .forEach(kept -> add("a set not cleared or not kept", term, text(kept)));
      case "Latest" ->
          add(
              "first for last",
              term,
              "%s.queue[%s][1]".formatted(text(term.operand(0)), text(term.operand(1))));
      case "Append" ->
          add(
              "first for last",
              term,
              "<<" + text(term.operand(1)) + ">> \\o " + text(term.operand(0)));
      case "\\o" ->
          add("first for last", term, text(term.operand(1)) + " \\o " + text(term.operand(0)));
      case "<", "\\leq", ">" ->
          add(
              "a comparison moved",
              term,
              text(term.operand(0))
                  + (term.is("<") ? " <= " : term.is(">") ? " >= " : " < ")
                  + text(term.operand(1)));
      case "Hold" -> add("a lock kept or dropped", term.operand(1), "FALSE");
      case "$SetEnumerate" -> {
        if (module.name().equals("Locks")
            && operands.stream().anyMatch(each -> each.literal().equals("schema"))) {
          add("a lock kept or dropped", term, operands.size() == 1 ? "{}" : "{\"schema\"}");
        }
      }
      default ->
          Optional.ofNullable(NEAR_OPERATORS.get(term.operator()))
              .ifPresent(
                  other ->
                      add(
                          "the wrong test",
                          term,
                          other + text(term).substring(term.operator().length())));
    }
  }

  private void leaveOut(Term condition, String truth) {
    add("a conjunct left out", condition, truth);
    if (isOnOneLine(condition)) {
      add(Slip.HARMLESS, condition, "~~(" + text(condition) + ")");
    }
  }

  private void update(Term value) {
    add("an update left out", value, Term.AT);
    if (isOnOneLine(value) && definition.parameters().contains("n")) {
      add("right only the first time", value, "IF n.last.seq = 0 THEN " + text(value) + " ELSE @");
      add(
          "right only for one table",
          value,
          "IF Cardinality({u \\in Names(n) : HasTable(n, u)}) < 2 THEN " + text(value) + " ELSE @");
      add(Slip.HARMLESS, value, "IF IsLeader(n) THEN " + text(value) + " ELSE " + text(value));
    }
  }

  private void add(String kind, Term term, String replacement) {
    slips.add(new Slip(kind, definition, term, replacement));
  }

  private boolean isOnOneLine(Term term) {
    return term.extent().line() == term.extent().endLine();
  }

  private String text(Term term) {
    // The parser places an @ at the whole of its update.
    return term.is(Term.AT) ? Term.AT : module.at(term.extent());
  }
}
