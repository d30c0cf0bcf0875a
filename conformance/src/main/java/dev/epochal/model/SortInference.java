package dev.epochal.model;

import static dev.epochal.model.AbstractValue.NOTHING;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.epochal.history.RecordSort;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    void bind(String name, Object meaning) {
      meanings.put(name, meaning);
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
    final List<Object> arguments = new ArrayList<>();
    AbstractValue result = NOTHING;
    boolean recurs;
  }

  private record Place(String module, Term term) {}

  final RowCountCheck rows = new RowCountCheck();

  /** The fields that have been read without being named. */
  final Set<String> implicitReads = new HashSet<>();

  private final RuleSet rules;
  private final Set<String> proposals;
  private final AbstractBuiltins builtins = new AbstractBuiltins(this::refuse);

  /** The terms that are being evaluated, with the innermost first. */
  private final Deque<Place> places = new ArrayDeque<>();

  private final Map<Place, String> errors = new LinkedHashMap<>();
  private final Map<String, Operator> operators = new HashMap<>();
  private final Map<List<Object>, Application> inProgress = new HashMap<>();

  /**
   * Caches the results of Engine's operators, which are called from several places. That is safe
   * because no rule calls back into Engine, so none of these results is provisional.
   */
  private final Map<List<Object>, AbstractValue> engineResults = new HashMap<>();

  SortInference(RuleSet rules) {
    this.rules = rules;
    proposals = rules.proposals().stream().map(Source::name).collect(toSet());
  }

  /** Describes every value that a definition may return for these arguments. */
  AbstractValue of(Definition definition, List<AbstractValue> arguments) {
    return apply(atTop(definition), List.copyOf(arguments));
  }

  /**
   * Throws the error that is most likely the cause, if there is any. One mistake leads to more
   * errors in the terms around it and in the spec, so this picks the first and smallest term in a
   * proposal.
   */
  void throwRootCause() {
    if (!errors.isEmpty()) {
      Comparator<Place> likeliestFirst =
          Comparator.comparing((Place place) -> !proposals.contains(place.module))
              .thenComparing(place -> place.term.extent().line())
              .thenComparing(place -> place.term.all().size());
      Place first = Collections.min(errors.keySet(), likeliestFirst);
      String where = proposals.contains(first.module) ? "" : rules.whereRedefined();
      throw rules.parsed().source(first.module).error(first.term, errors.get(first) + where);
    }
  }

  /**
   * Records an error at the innermost term that is in a proposal. If the error arises inside the
   * spec, it is the proposal that passed the wrong value in.
   */
  private void refuse(String cause) {
    Stream<Place> inProposals = places.stream().filter(place -> proposals.contains(place.module));
    errors.putIfAbsent(inProposals.findFirst().orElse(places.getFirst()), cause);
  }

  private AbstractValue value(Term term, Names names) {
    places.push(new Place(names.module(), term));
    AbstractValue value =
        switch (term.operator()) {
          case Term.STRING -> AbstractValue.string(term.literal());
          case Term.NUMBER -> term.literal().equals("0") ? NOTHING : AbstractValue.COUNT;
          case Term.LET -> value(term.operand(0), with(term.definitions(), names));
          case "$Except" -> except(term, names);
          case "$IfThenElse" -> choice(term, names);
          default -> term.binders().isEmpty() ? use(term, names) : bound(term, names);
        };
    places.pop();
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
      if (argument instanceof Operator test) {
        // An operator such as SelectSeq applies this to the members of its first argument.
        int arity = test.definition.parameters().size();
        values.add(apply(test, Collections.nCopies(arity, values.get(0).member())));
      } else {
        values.add((AbstractValue) argument);
      }
    }
    rows.noteUse(term, values);
    UnreadFields.addImplicitReads(term, values, implicitReads);
    return builtins.apply(term, values, proposals.contains(names.module()));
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
    return rules
        .parsed()
        .ruleOf(term)
        .filter(rule -> !proposals.contains(names.module()))
        .map(rules::definition)
        .or(() -> rules.parsed().definitionOf(term))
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
      for (int i = 0; i < arguments.size(); i++) {
        if (arguments.get(i) instanceof AbstractValue value) {
          outer.arguments.set(i, value.or((AbstractValue) outer.arguments.get(i)));
        }
      }
      return outer.result;
    } else if (inProgress.size() > MAX_DEPTH) {
      refuse("operators nest deeper than the limit of " + MAX_DEPTH);
      throwRootCause();
    }
    Application own = new Application();
    own.arguments.addAll(arguments);
    inProgress.put(key, own);
    for (int round = 0; round < ROUNDS; round++) {
      List<Object> before = List.of(List.copyOf(own.arguments), own.result);
      Names names = operator.names.inner();
      for (int i = 0; i < arguments.size(); i++) {
        names.bind(operator.definition.parameters().get(i), own.arguments.get(i));
      }
      own.result = own.result.or(value(operator.definition.body(), names));
      if (!own.recurs || before.equals(List.of(own.arguments, own.result))) {
        break;
      }
    }
    inProgress.remove(key);
    return own.result;
  }

  private Names with(List<Definition> definitions, Names outer) {
    Names names = outer.inner();
    definitions.forEach(each -> names.bind(each.name(), new Operator(each, names)));
    definitions.stream()
        .filter(each -> each.parameters().isEmpty())
        .forEach(each -> names.bind(each.name(), value(each.body(), names)));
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
      int count = binder.names().size();
      for (int i = 0; i < count; i++) {
        AbstractValue part = binder.tuple() ? member.field(AbstractValue.position(i + 1)) : member;
        names.bind(binder.names().get(i), part);
        ranges.add(range);
      }
      if (binder.range() != null) {
        variables.addAll(Collections.nCopies(binder.tuple() ? 1 : count, member));
      }
    }
    AbstractValue variable =
        variables.size() == 1 ? variables.get(0) : AbstractBuiltins.tuple(variables);
    // CHOOSE depends on every field of the records that it chooses from, and a function on every
    // field of its keys.
    if (term.is("$BoundedChoose") || term.operator().contains("Fcn")) {
      implicitReads.addAll(variable.fieldsWithin());
    }
    return rows.binding(term, ranges, () -> overTheBody(term, variable, names));
  }

  private AbstractValue overTheBody(Term term, AbstractValue variable, Names names) {
    Term body = term.operand(0);
    if (term.is("$FcnConstructor") && !variable.knownStrings().isEmpty()) {
      Map<String, AbstractValue> fields = new HashMap<>();
      for (String string : variable.knownStrings()) {
        names.bind(term.binders().get(0).names().get(0), AbstractValue.string(string));
        fields.put(string, value(body, names));
      }
      return AbstractValue.record(fields);
    }
    AbstractValue value = value(body, names);
    for (int round = 0; term.is("$RecursiveFcnSpec") && round < ROUNDS; round++) {
      String function = term.binders().get(term.binders().size() - 1).names().get(0);
      names.bind(function, value.indexedBy(variable));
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
      names.bind(Term.AT, old);
      AbstractValue value = value(update, names);
      if (!added) {
        places.push(new Place(outer.module(), update));
        builtins.store(value, old);
        places.pop();
      }
      return old.or(value);
    }
    Term step = path.get(0);
    AbstractValue key = value(step, outer);
    List<Term> rest = path.subList(1, path.size());
    boolean inExt = added || step.literal().equals(RecordSort.EXT);
    AbstractValue inner = updated(builtins.at(old, step, key), rest, update, outer, inExt);
    Set<String> fields = AbstractBuiltins.fieldsFor(step, key);
    return old.or(
        fields.isEmpty() || old.element() != null
            ? inner.indexedBy(key)
            : AbstractValue.record(fields.stream().collect(toMap(name -> name, name -> inner))));
  }
}
