package dev.epochal.model;

import dev.epochal.engine.Op;
import dev.epochal.history.Calls;
import dev.epochal.history.Mode;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses a proposal that parses but would not mean what it says. */
final class ProposalLint {
  private static final Set<String> COMPARISONS = Set.of("=", "/=");
  private static final Set<String> GUARD_EDITS = Set.of("Without", "Instead", "Before", "After");
  private static final List<String> RESULTS = List.of("EINVAL", "ENOENT", "EBUSY", "panic");
  private static final List<String> OPTIONS =
      Stream.of(Op.Option.values())
          .map(option -> option == Op.Option.NONE ? "" : Words.lower(option.name()))
          .toList();
  private static final List<String> PHASES = List.of("merge", "record", "prune", "check", "stamp");
  private static final String NAME = "[a-z][a-z0-9]*(-[a-z0-9]+)*";
  private static final int FEW = 5;

  private final Source module;
  private final ParsedSpec parsed;
  private final Set<String> guards;
  private final Set<String> fields;

  ProposalLint(Source module, ParsedSpec parsed) {
    this.module = module;
    this.parsed = parsed;
    guards = parsed.guards();
    fields = parsed.recordFields();
  }

  void check() {
    parsed.definitions(module.name()).forEach(this::check);
    terms().forEach(this::check);
  }

  private Stream<Term> terms() {
    return parsed.definitions(module.name()).stream().flatMap(each -> each.body().all().stream());
  }

  private void check(Definition definition) {
    Rule rule = parsed.rule(definition.name()).orElse(null);
    List<String> rules = parsed.rules().stream().map(Rule::name).toList();
    Stream<Term> words = definition.body().all().stream();
    if (rule != null && rule.name().matches("(Dropped|Restored)Obligations")) {
      words.forEach(word -> requireOneOf(word, "obligation", obligations()));
    } else if (rule != null && rule.name().equals("MakesSafe")) {
      words.forEach(
          word -> requireOneOf(word, "mode", Stream.of(Mode.values()).map(Mode::word).toList()));
    }
    if (rule == null && !definition.local()) {
      throw error(
          definition,
          definition.name()
              + " is not a rule."
              + Words.suggestion(definition.name(), rules)
              + " (Mark a helper LOCAL.)");
    } else if (rule != null && definition.local()) {
      throw error(
          definition,
          "LOCAL hides this redefinition of " + rule.name() + ", so it would do nothing");
    } else if (rule != null && rule.parameters().size() != definition.parameters().size()) {
      throw error(
          definition,
          "the rule is "
              + rule.signature()
              + ", with "
              + Words.count(rule.parameters().size(), "parameter")
              + " and not "
              + definition.parameters().size());
    } else if (rule == null && terms().noneMatch(use -> use.is(definition.name()))) {
      throw error(
          definition,
          "nothing uses "
              + definition.name()
              + ", and it is not a rule."
              + Words.suggestion(definition.name(), rules));
    }
  }

  private void check(Term term) {
    String operator = term.operator();
    List<Term> operands = term.operands();
    if (GUARD_EDITS.contains(operator) && operands.size() > 1) {
      requireOneOf(operands.get(1), "guard", guards);
    } else if (operator.equals("Guard") && operands.size() == 3) {
      requireOneOf(operands.get(2), "result", RESULTS);
      if (operands.get(0).isString() && !operands.get(0).literal().matches(NAME)) {
        throw error(operands.get(0), "a guard's name is lower-case words joined by hyphens");
      }
    } else if (operator.equals("Must") && term.home().equals("Log")) {
      String name = operands.get(0).literal();
      if (!operands.get(0).isString() || !name.matches(NAME)) {
        throw error(
            operands.get(0),
            "an obligation's name is lower-case words joined by hyphens, in quotes");
      } else if (name.equals("none") || obligations().contains(name)) {
        throw error(
            operands.get(0),
            "the name " + name + " is taken; redefine its condition, or choose another");
      }
    } else if (operator.equals("Hold") && !operands.isEmpty()) {
      operands.get(0).operands().forEach(phase -> requireOneOf(phase, "phase", PHASES));
    } else if (operator.equals("$RcdSelect")) {
      requireOneOf(operands.get(1), "field", fields);
    } else if (operator.equals("$Except")) {
      // TLC ignores an update of a field that does not exist.
      operands.stream()
          .skip(1)
          .flatMap(pair -> pair.operands().get(0).operands().stream())
          .forEach(step -> requireOneOf(step, "field", fields));

    } else if (COMPARISONS.contains(operator)) {
      compare(operands.get(0), operands.get(1));
      compare(operands.get(1), operands.get(0));
    }
  }

  private List<String> obligations() {
    return parsed.definition("Obligations", "ObligationList").stream()
        .flatMap(list -> list.body().operands().stream())
        .map(each -> each.operand(0).literal())
        .toList();
  }

  /** A comparison with a value that the field never has would silently be false. */
  private void compare(Term field, Term constant) {
    if (!field.operator().equals("$RcdSelect")) {
      return;
    }
    String name = field.operands().get(1).literal();

    switch (name) {
      case "kind" -> requireOneOf(constant, "kind", List.of("CREATE", "REMOVE"));
      case "role" -> requireOneOf(constant, "role", List.of("leader", "follower"));
      case "name" -> requireOneOf(constant, "guard", guards);
      case "op" -> requireOneOf(constant, "call", Calls.NAMES);
      case "option" -> {
        // A proposal may also have added a field of this name to some other record.
        if (field.operand(0).is("call")) {
          requireOneOf(constant, "option", OPTIONS);
        }
      }
      default -> {}
    }
  }

  private void requireOneOf(Term term, String what, Collection<String> valid) {
    if (term.isString() && !valid.contains(term.literal())) {
      String all =
          valid.size() > FEW ? "" : " The " + what + "s are " + String.join(", ", valid) + ".";
      throw error(term, Words.unknown(what, term.literal(), valid) + all);
    }
  }

  private BadInput error(Definition definition, String cause) {
    return BadInput.at(module.origin(), definition.extent().line(), cause);
  }

  private BadInput error(Term term, String cause) {
    return module.error(term, cause);
  }
}
