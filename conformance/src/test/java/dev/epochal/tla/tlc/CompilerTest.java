package dev.epochal.tla.tlc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.model.RuleSet;
import dev.epochal.support.Scratch;
import dev.epochal.testing.Fixtures;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.Model;
import dev.epochal.tla.TlcFailure;
import dev.epochal.tla.compiler.Compiler;
import dev.epochal.tla.values.Conversion;
import dev.epochal.tla.values.Fcn;
import dev.epochal.tla.values.Sequences;
import dev.epochal.tla.values.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import tla2sany.semantic.OpDefNode;
import tlc2.tool.TLCState;

/** Compiled code by itself, with no interpreter to fall back on, beside the interpreter. */
class CompilerTest {
  private static final List<List<Object>> ARGUMENTS =
      List.of(
          List.of(1, true, Set.of(1, 2, 4), List.of(2, 0, 2), Map.of("a", Set.of(3), "z", 1)),
          List.of(0, false, Set.of(), List.of(), Map.of("a", Set.of(), "z", 0)),
          List.of(2, false, Set.of(-1, 0, 3), List.of(1, 3), Map.of("a", Set.of(1, 2), "z", 3)));

  static {
    // TLC's own assertions are not meant to run.
    Stream.of("tlc2", "tla2sany", "util")
        .forEach(
            name -> CompilerTest.class.getClassLoader().setPackageAssertionStatus(name, false));
  }

  private record Evaluation(
      String expression,
      List<Object> arguments,
      Optional<Object> compiled,
      Optional<Object> interpreted) {}

  @Property(tries = 8, seed = "1", shrinking = ShrinkingMode.OFF)
  void compiledCodeGivesTheInterpretersValueOrNone(@ForAll long seed) {
    List<Evaluation> all =
        evaluate(Stream.generate(new Expressions(seed)::next).limit(300).toList());

    assertThat(all)
        .filteredOn(each -> each.compiled.isPresent() && !each.compiled.equals(each.interpreted))
        .isEmpty();
    // The comparison would be empty if it always gave up, or if no expression were an error.
    long valued = all.stream().filter(each -> each.interpreted.isPresent()).count();
    assertThat(valued).isBetween(all.size() / 2L, all.size() * 19L / 20);
    assertThat(all.stream().filter(each -> each.compiled.isPresent()).count())
        .isGreaterThan(valued * 9 / 10);
  }

  @Example
  void whatIsNotNeededIsNotEvaluated() {
    assertThat(
            evaluate(
                List.of(
                    "LET bad == Head(<<>>) IN IF n < 5 THEN 1 ELSE bad + bad",
                    "Second(Head(<<>>), n)",
                    "Either(n < 5, n, 1 \\div 0)",
                    "n < 5 \\/ r.missing",
                    "\\E x \\in {1, 2} : 1 \\div (2 - x) = 1",
                    "CHOOSE x \\in {1, 2} : 1 \\div (2 - x) = 1",
                    "CASE n < 5 -> 1 [] r.missing -> 2",
                    "Twice(LAMBDA x : n, Head(<<>>))",
                    "n \\in 0 .. 2000000000")))
        .allMatch(each -> each.compiled.isPresent() && each.compiled.equals(each.interpreted));
  }

  @Example
  void whatItLacksIsLeftToTheInterpreter() {
    assertThat(
            evaluate(
                List.of(
                    "SortSeq(q, LAMBDA x, y : x < y)",
                    "q \\in Seq(Nat)",
                    "[x \\in Nat |-> x + 1][n]",
                    "ToString(n)",
                    "s \\in SUBSET (-1 .. 40)")))
        .allMatch(each -> each.compiled.isEmpty() && each.interpreted.isPresent());
  }

  /** A search would hide a failure here by falling back on the interpreter, and only be slower. */
  @Example
  void theShippedSpecNeedsNoInterpreter() {
    try (Scratch scratch = Scratch.open()) {
      scratch.write(RuleSet.current(Fixtures.SPEC).files(Fixtures.smallScope()));
      LoadedModel loaded =
          (LoadedModel)
              new Adapter().evaluator(new Model(scratch.folder(), RuleSet.MEMOIZED, false));
      Compiler.Code successors = loaded.compiler.successors(loaded.tool.getNextStateSpec().pred);
      Compiler.Code view = loaded.compiler.stateFunction(loaded.tool.getViewSpec());
      TLCState initial = loaded.tool.getInitStates().elementAt(0);
      Deque<Value[]> left = new ArrayDeque<>();
      left.add(
          Stream.of(TLCState.vars)
              .map(variable -> Conversion.fromTlc(initial.lookup(variable.getName())))
              .toArray(Value[]::new));
      Set<Value> seen = new HashSet<>();
      while (!left.isEmpty()) {
        Value[] state = left.pop();
        if (seen.add(view.run(state))) {
          successors.run(state).elements().forEach(next -> left.add(Sequences.items((Fcn) next)));
        }
      }

      assertThat(seen).hasSizeGreaterThan(100);
    }
  }

  private static List<Evaluation> evaluate(List<String> expressions) {
    StringBuilder module =
        new StringBuilder("---- MODULE Run ----\nEXTENDS Integers, Sequences, FiniteSets, TLC\n")
            .append(Expressions.DEFINITIONS);
    for (int i = 0; i < expressions.size(); i++) {
      module.append("E%d%s == %s\n".formatted(i, Expressions.PARAMETERS, expressions.get(i)));
    }
    try (Scratch scratch = Scratch.open()) {
      scratch.write(Map.of("Run.tla", module + "====\n", "Run.cfg", ""));
      Adapter tlc = new Adapter();
      tlc.parse(scratch.folder(), Model.ROOT);
      Evaluator interpreter = tlc.evaluator(new Model(scratch.folder(), Set.of(), true));
      LoadedModel loaded =
          (LoadedModel) tlc.evaluator(new Model(scratch.folder(), Set.of("Remembered"), false));
      List<Evaluation> all = new ArrayList<>();
      for (int i = 0; i < expressions.size(); i++) {
        OpDefNode definition = loaded.tool.getRootModule().getOpDef("E" + i);
        Compiler.Code code = loaded.compiler.operator(definition);
        for (List<Object> arguments : ARGUMENTS) {
          all.add(
              new Evaluation(
                  expressions.get(i),
                  arguments,
                  compiled(code, Conversion.allFromJava(arguments)),
                  interpreted(interpreter, "E" + i, arguments)));
        }
      }
      return all;
    }
  }

  private static Optional<Object> compiled(Compiler.Code code, Value[] arguments) {
    try {
      return Optional.of(code.run(arguments));
    } catch (RuntimeException noValue) {
      return Optional.empty();
    }
  }

  private static Optional<Object> interpreted(Evaluator tlc, String name, List<Object> arguments) {
    try {
      return Optional.of(tlc.call(name, arguments.toArray()));
    } catch (TlcFailure error) {
      return Optional.empty();
    }
  }
}
