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
 * Evaluates operators on {@link AbstractValue} values, and so follows each number through every
 * helper and added field.
 */
final class SortInference {
  /** Values settle in two or three rounds, unless a rule nests one in itself without end. */
  static final int ROUNDS = 6;

  private static final int MAX_DEPTH = 100;
  private static final Set<String> OF_ANY_SORT = Set.of("Unpublished", "Absent");

  /** What the names mean at some place in a module: each a value, or an {@link Operator}. */
  private record Names(String module, Map<String, Object> meanings) {
    Names inner() {
      return new Names(module, new HashMap<>(meanings));
    }
  }

  /** A definition with the names around it. Each is equal to itself alone. */
  private static final class Operator {
    final Definition definition;
    final Names names;

    Operator(Definition definition, Names names) {
      this.definition = definition;
      this.names = names;
    }
  }

  /** An application under way, which a recursive one widens. */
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

  /** Engine dispatches a call from several places, and nothing leads back into it. */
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

  /** All that a definition may give for these arguments. */
  AbstractValue of(Definition definition, List<AbstractValue> arguments) {
    return apply(atTop(definition), List.copyOf(arguments));
  }

  /** Whether anything that was evaluated so far can tell how many rows there are. */
  boolean countsRows() {
    return rows.areCounted();
  }

  /** The fields that anything so far has read without naming them. */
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
      // An operator that a standard module takes is applied to the members of what comes before it.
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

  /** A proposal reaches the definition that it names, and the spec the one that counts. */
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

  /** A function over a record's fields tells them apart by comparing their names. */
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
    // Which record is chosen turns on all its fields, and so does which of them are one key.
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

  /** An added field has whatever sort it is given, and any other keeps its own. */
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
