package dev.epochal.model;

import static dev.epochal.model.AbstractValue.NOTHING;
import static java.util.stream.Collectors.toMap;

import dev.epochal.history.RecordSort;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An abstract interpreter for TLA+. It evaluates operators on {@link AbstractValue}s, and so
 * follows the sort of each number through every helper and added field.
 */
final class SortInference {
  /**
   * The most rounds that are spent on reaching a fixed point. Two or three are enough, unless a
   * rule nests a value in itself without end.
   */
  static final int ROUNDS = 6;

  private static final int MAX_DEPTH = 100;
  private static final Set<String> OF_ANY_SORT = Set.of("Unpublished", "Absent");

  /** The names in scope. Each stands for an abstract value or an {@link Operator}. */
  private record Names(String module, Map<String, Object> meanings) {
    Names inner() {
      return new Names(module, new HashMap<>(meanings));
    }
  }

  /** A definition with the names in scope around it. It must be compared by identity. */
  private static final class Operator {
    final Definition definition;
    final Names names;

    Operator(Definition definition, Names names) {
      this.definition = definition;
      this.names = names;
    }
  }

  /**
   * A call that is being evaluated. A recursive call adds its arguments to these, and the body is
   * then evaluated again.
   */
  private static final class Application {
    List<Object> arguments;
    AbstractValue result = NOTHING;
    boolean recurs;

    Application(List<Object> arguments) {
      this.arguments = arguments;
    }
  }

  private final RuleSet rules;
  private final ParsedSpec parsed;

  private final Map<String, Operator> operators = new HashMap<>();
  private final Map<List<Object>, Application> inProgress = new HashMap<>();

  /**
   * Caches the results of Engine's operators, which are called from several places. That is safe
   * because no rule calls back into Engine, so none of these results is provisional.
   */
  private final Map<List<Object>, AbstractValue> engineResults = new HashMap<>();

  private final SortErrors errors;
  private final AbstractBuiltins builtins;
  private final RowCountCheck rows = new RowCountCheck();
  private final ImplicitReads implicitReads = new ImplicitReads();

  SortInference(RuleSet rules, SortErrors errors) {
    this.rules = rules;
    this.errors = errors;
    parsed = rules.parsed();
    builtins = new AbstractBuiltins(errors::add, errors::inAProposal);
  }

  /** Describes every value that a definition may return for these arguments. */
  AbstractValue of(Definition definition, List<AbstractValue> arguments) {
    return apply(atTop(definition), List.copyOf(arguments));
  }

  boolean countsRows() {
    return rows.areCounted();
  }

  Set<String> implicitReads() {
    return implicitReads.fields();
  }

  private AbstractValue value(Term term, Names names) {
    errors.enter(names.module(), term);
    AbstractValue value =
        switch (term.operator()) {
          case Term.STRING -> AbstractValue.string(term.literal());
          case Term.NUMBER -> term.literal().equals("0") ? NOTHING : AbstractValue.COUNT;
          case Term.LET -> value(term.operand(0), with(term.definitions(), names));
          case "$Except" -> except(term, names);
          case "$IfThenElse" -> choice(term, names);
          default -> term.binders().isEmpty() ? use(term, names) : bound(term, names);
        };
    errors.leave();
    return value;
  }

  private AbstractValue use(Term term, Names names) {
    Object meaning = meaning(term, names);
    if (meaning instanceof AbstractValue known) {
      return known;
    }
    List<Object> arguments =
        term.operands().stream().map(operand -> argument(operand, names)).toList();
    if (meaning instanceof Operator operator) {
      return apply(operator, arguments);
    }
    List<AbstractValue> values = new ArrayList<>();
    for (Object argument : arguments) {
      // When a standard operator such as SelectSeq takes an operator, it applies that to the
      // members of its first argument.
      values.add(
          argument instanceof Operator test
              ? apply(
                  test,
                  Collections.nCopies(test.definition.parameters().size(), values.get(0).member()))
              : (AbstractValue) argument);
    }
    rows.noteUse(term, values);
    implicitReads.noteUse(term, values);
    return builtins.apply(term, values);
  }

  private Object argument(Term term, Names names) {
    if (term.is(Term.LAMBDA)) {
      return new Operator(term.definitions().get(0), names);
    }
    return term.operands().isEmpty()
            && meaning(term, names) instanceof Operator operator
            && !operator.definition.parameters().isEmpty()
        ? operator
        : value(term, names);
  }

  /**
   * Looks up a term's operator. When the spec calls a rule, it gets the definition that is in
   * force. When a proposal does, as with Old!Rule, it gets the very definition that it names.
   */
  private @Nullable Object meaning(Term term, Names names) {
    if (term.home().isEmpty()) {
      return names.meanings().get(term.operator());
    } else if (term.home().equals("State") && OF_ANY_SORT.contains(term.operator())) {
      return NOTHING;
    }
    return parsed
        .rule(term.operator())
        .filter(rule -> !errors.isAProposal(names.module()) && rule.module().equals(term.home()))
        .map(rules::definition)
        .or(() -> parsed.definitionOf(term))
        .map(this::atTop)
        .orElse(null);
  }

  private Operator atTop(Definition definition) {
    return operators.computeIfAbsent(
        definition.module() + "!" + definition.name(),
        name -> new Operator(definition, new Names(definition.module(), Map.of())));
  }

  private AbstractValue apply(Operator operator, List<Object> arguments) {
    if (!operator.names.module().equals("Engine") || !operator.names.meanings().isEmpty()) {
      return evaluate(operator, arguments);
    }
    List<Object> key = List.of(operator, arguments);
    AbstractValue result = engineResults.get(key);
    if (result == null) {
      result = evaluate(operator, arguments);
      engineResults.put(key, result);
    }
    return result;
  }

  private AbstractValue evaluate(Operator operator, List<Object> arguments) {
    List<Object> key =
        Stream.concat(Stream.of(operator), arguments.stream().filter(Operator.class::isInstance))
            .toList();
    Application outer = inProgress.get(key);
    if (outer != null) {
      outer.recurs = true;
      outer.arguments =
          IntStream.range(0, arguments.size())
              .mapToObj(
                  i ->
                      arguments.get(i) instanceof AbstractValue value
                          ? value.or((AbstractValue) outer.arguments.get(i))
                          : arguments.get(i))
              .toList();
      return outer.result;
    } else if (inProgress.size() > MAX_DEPTH) {
      errors.add("operators nest deeper than the limit of " + MAX_DEPTH);
      errors.throwRootCause();
    }
    Application own = new Application(arguments);
    inProgress.put(key, own);
    List<Object> before = List.of();
    for (int round = 0;
        round == 0
            || (own.recurs && round < ROUNDS && !before.equals(List.of(own.arguments, own.result)));
        round++) {
      before = List.of(own.arguments, own.result);
      Names names = operator.names.inner();
      for (int i = 0; i < arguments.size(); i++) {
        names.meanings().put(operator.definition.parameters().get(i), own.arguments.get(i));
      }
      own.result = own.result.or(value(operator.definition.body(), names));
    }
    inProgress.remove(key);
    return own.result;
  }

  private Names with(List<Definition> definitions, Names outer) {
    Names names = outer.inner();
    definitions.forEach(each -> names.meanings().put(each.name(), new Operator(each, names)));
    definitions.stream()
        .filter(each -> each.parameters().isEmpty())
        .forEach(each -> names.meanings().put(each.name(), value(each.body(), names)));
    return names;
  }

  /**
   * Evaluates an IF. If it compares two known strings, only the branch that is taken counts, since
   * that is how a function over a record's field names gives each field its own sort.
   */
  private AbstractValue choice(Term term, Names names) {
    Term condition = term.operand(0);
    value(condition, names);
    if (condition.is("=")) {
      Set<String> left = value(condition.operand(0), names).knownStrings();
      Set<String> right = value(condition.operand(1), names).knownStrings();
      if (left.size() == 1 && right.size() == 1) {
        return value(term.operand(left.equals(right) ? 1 : 2), names);
      }
    }
    return value(term.operand(1), names).or(value(term.operand(2), names));
  }

  private AbstractValue bound(Term term, Names outer) {
    Names names = outer.inner();
    List<AbstractValue> variables = new ArrayList<>();
    List<AbstractValue> ranges = new ArrayList<>();
    for (Term.Binder binder : term.binders()) {
      AbstractValue range = binder.range() == null ? NOTHING : value(binder.range(), outer);
      AbstractValue member = range.member();
      ranges.addAll(Collections.nCopies(binder.names().size(), range));
      for (int i = 0; i < binder.names().size(); i++) {
        names
            .meanings()
            .put(
                binder.names().get(i),
                binder.tuple() ? member.field(AbstractValue.position(i + 1)) : member);
      }
      variables.addAll(
          Collections.nCopies(
              binder.range() == null ? 0 : binder.tuple() ? 1 : binder.names().size(), member));
    }
    AbstractValue variable =
        variables.size() == 1 ? variables.get(0) : AbstractBuiltins.tuple(variables);
    // CHOOSE depends on every field of the records that it chooses from, and a function on every
    // field of its keys.
    if (term.is("$BoundedChoose") || term.operator().contains("Fcn")) {
      implicitReads.note(variable);
    }
    return rows.binding(term, ranges, () -> overTheBody(term, variable, names));
  }

  private AbstractValue overTheBody(Term term, AbstractValue variable, Names names) {
    Term body = term.operand(0);
    if (term.is("$FcnConstructor") && !variable.knownStrings().isEmpty()) {
      Map<String, AbstractValue> fields = new HashMap<>();
      for (String string : variable.knownStrings()) {
        names.meanings().put(term.binders().get(0).names().get(0), AbstractValue.string(string));
        fields.put(string, value(body, names));
      }
      return AbstractValue.record(fields);
    }
    AbstractValue value = value(body, names);
    for (int round = 0; term.is("$RecursiveFcnSpec") && round < ROUNDS; round++) {
      names
          .meanings()
          .put(
              term.binders().get(term.binders().size() - 1).names().get(0),
              value.indexedBy(variable));
      value = value.or(value(body, names));
    }
    return switch (term.operator()) {
      case "$FcnConstructor", "$NonRecursiveFcnSpec", "$RecursiveFcnSpec" ->
          value.indexedBy(variable);
      case "$SetOfAll" -> value.inASet();
      case "$SubsetOf" -> variable.inASet();
      case "$BoundedChoose" -> variable;
      default -> NOTHING;
    };
  }

  private AbstractValue except(Term term, Names names) {
    AbstractValue whole = value(term.operand(0), names);
    for (Term pair : term.operands().subList(1, term.operands().size())) {
      whole = updated(whole, pair.operand(0).operands(), pair.operand(1), names, false);
    }
    return whole;
  }

  /** Evaluates one update. An added field may get any sort, but the others must keep theirs. */
  private AbstractValue updated(
      AbstractValue old, List<Term> path, Term update, Names outer, boolean added) {
    if (path.isEmpty()) {
      Names names = outer.inner();
      names.meanings().put(Term.AT, old);
      AbstractValue value = value(update, names);
      errors.enter(outer.module(), update);
      if (!added) {
        builtins.store(value, old);
      }
      errors.leave();
      return old.or(value);
    }
    Term step = path.get(0);
    AbstractValue key = value(step, outer);
    AbstractValue inner =
        updated(
            builtins.at(old, step, key),
            path.subList(1, path.size()),
            update,
            outer,
            added || step.literal().equals(RecordSort.EXT));
    Set<String> fields = AbstractBuiltins.fieldsFor(step, key);
    return old.or(
        fields.isEmpty() || old.element() != null
            ? inner.indexedBy(key)
            : AbstractValue.record(fields.stream().collect(toMap(name -> name, name -> inner))));
  }
}
