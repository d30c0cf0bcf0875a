package dev.epochal.spec;

import static java.util.Objects.requireNonNull;

import dev.epochal.history.Schema;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import dev.epochal.tlc.Outline;
import dev.epochal.tlc.Outline.Definition;
import dev.epochal.tlc.Outline.Term;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Refuses a proposal that parses but would not mean what it says. */
final class ProposalLint {
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "\\div", "%", "^", "-.");
  private static final Set<String> COMPARISONS = Set.of("=", "/=", "<", ">", "\\leq", "\\geq");
  private static final Set<String> GUARD_EDITS = Set.of("Without", "Instead", "Before", "After");
  private static final List<String> RESULTS = List.of("EINVAL", "ENOENT", "EBUSY", "panic");
  private static final List<String> PHASES = List.of("merge", "record", "prune", "check", "stamp");
  private static final int FEW = 5;
  private static final Pattern RANKED_FIELD =
      Pattern.compile("(?i).*(epoch|floor)|ts|(?-i:.*Ts)|seq");

  private final Source module;
  private final Outline outline;
  private final Map<String, Rule> rules;
  private final Set<String> guards;
  private final Set<String> fields = new TreeSet<>();

  ProposalLint(
      Source module, Map<String, Outline> outlines, Map<String, Rule> rules, Set<String> guards) {
    this.module = module;
    this.outline = requireNonNull(outlines.get(module.name()));
    this.rules = rules;
    this.guards = guards;
    outlines.values().stream()
        .flatMap(other -> other.uses().stream())
        .filter(term -> term.operator().equals("$RcdConstructor"))
        .forEach(
            record ->
                record.operands().forEach(pair -> fields.add(pair.operands().get(0).literal())));
  }

  void check() {
    outline.definitions().forEach(this::check);
    outline.uses().forEach(this::check);
  }

  private void check(Definition definition) {
    Rule rule = rules.get(definition.name());
    if (rule == null && !definition.local()) {
      throw error(
          definition,
          definition.name()
              + " is not a rule."
              + Words.suggestion(definition.name(), rules.keySet())
              + " (Mark a helper LOCAL.)");
    } else if (rule != null && definition.local()) {
      throw error(
          definition,
          "LOCAL hides this redefinition of " + rule.name() + ", so it would do nothing");
    } else if (rule != null && rule.parameters().size() != definition.arity()) {
      throw error(
          definition,
          "the rule is "
              + rule.signature()
              + ", with "
              + Words.count(rule.parameters().size(), "parameter")
              + " and not "
              + definition.arity());
    } else if (rule == null
        && outline.uses().stream().noneMatch(use -> use.operator().equals(definition.name()))
        && module.text().split("\\b" + Pattern.quote(definition.name()) + "\\b", -1).length <= 2) {
      throw error(
          definition,
          "nothing uses "
              + definition.name()
              + ", and it is not a rule."
              + Words.suggestion(definition.name(), rules.keySet()));
    }
  }

  private void check(Term term) {
    String operator = term.operator().replaceFirst(".*!", "");
    List<Term> operands = term.operands();
    if (GUARD_EDITS.contains(operator) && operands.size() > 1) {
      requireOneOf(operands.get(1), "guard", guards);
    } else if (operator.equals("Guard") && operands.size() == 3) {
      requireOneOf(operands.get(2), "result", RESULTS);
      if (operands.get(0).isString()
          && !operands.get(0).literal().matches("[a-z][a-z0-9]*(-[a-z0-9]+)*")) {
        throw error(operands.get(0), "a guard's name is lower-case words joined by hyphens");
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
    } else if (ARITHMETIC.contains(operator)
        && !operands.stream().allMatch(ProposalLint::isCount)) {
      throw ranked(term, "arithmetic is allowed on lengths and positions only");
    } else if (COMPARISONS.contains(operator)) {
      compare(operands.get(0), operands.get(1));
      compare(operands.get(1), operands.get(0));
    }
  }

  /** A comparison with a value that the field never has would silently be false. */
  private void compare(Term field, Term constant) {
    if (!field.operator().equals("$RcdSelect")) {
      return;
    }
    String name = field.operands().get(1).literal();
    if (RANKED_FIELD.matcher(name).matches()
        && constant.operator().equals("#")
        && !constant.literal().equals("0")) {
      throw ranked(constant, "no number but None or Unpublished can be compared with " + name);
    }
    switch (name) {
      case "kind" -> requireOneOf(constant, "kind", List.of("CREATE", "REMOVE"));
      case "role" -> requireOneOf(constant, "role", List.of("leader", "follower"));
      case "name" -> requireOneOf(constant, "guard", guards);
      case "op" -> requireOneOf(constant, "call", Schema.CALL_NAMES);
      default -> {}
    }
  }

  /** Whether a term is surely a length, a position or a counter, and so not an epoch. */
  private static boolean isCount(Term term) {
    String operator = term.operator();
    if (term.binding() != null) {
      return isCount(term.binding());
    } else if (operator.equals("$RcdSelect")) {
      return term.operands().get(1).literal().matches("queued|holdsDone|(?i).*count");
    } else if (operator.equals("$FcnApply")) {
      return isCount(term.operands().get(0));
    }
    return Set.of("#", "Len", "Cardinality", "DOMAIN", "i").contains(operator)
        || ((ARITHMETIC.contains(operator) || Set.of("..", "Min", "Max").contains(operator))
            && term.operands().stream().allMatch(ProposalLint::isCount));
  }

  private void requireOneOf(Term term, String what, Collection<String> valid) {
    if (term.isString() && !valid.contains(term.literal())) {
      String all =
          valid.size() > FEW ? "" : " The " + what + "s are " + String.join(", ", valid) + ".";
      throw error(term, Words.unknown(what, term.literal(), valid) + all);
    }
  }

  private BadInput ranked(Term term, String cause) {
    return error(
        term,
        cause + ": the model keeps only the order of epochs, timestamps and sequence numbers");
  }

  private BadInput error(Definition definition, String cause) {
    return BadInput.at(module.origin(), definition.line(), cause);
  }

  private BadInput error(Term term, String cause) {
    // A field's name has no place of its own.
    return BadInput.at(
        module.origin(),
        term.line() > 0 ? term.line() : module.lineOf(term.literal()),
        Math.max(1, term.column()),
        cause);
  }
}
