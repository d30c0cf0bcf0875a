package dev.epochal.history.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.Call;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Role;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.support.BadInput;
import java.text.Normalizer;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ScenarioFuzzTest {
  private static final List<String> WORDS =
      List.of(
          ("a;b;expect;shared;open;leader;close;create;write;publish;set;pickup;newer;with;has;stable;"
                  + "rows;queue;breaks;mode;epoch=;ts=;id=;rows=;stable_ts=;=;->;panic;error;none;0x;1;"
                  + "99999999999999999999;,;@;#;\";\\;\\u00;\0;\t;\u2028;😀;\na ;\nexpect a ")
              .split(";"));

  @Property(seed = "1", tries = 2000)
  void anyTextIsReadOrRefusedAtAPlaceInIt(@ForAll("soup") String soup) {
    String text = "a open leader\n" + soup;
    try {
      assertThat(Scenario.parse("f", text).history().moves())
          .allSatisfy(move -> assertThat(CallSyntax.parse(CallSyntax.print(move))).isEqualTo(move));
    } catch (BadInput e) {
      assertThat(e).hasMessageMatching("(?s)f:\\d+:\\d+: .+");
      String[] place = e.getMessage().split(":", 4);
      String line = text.lines().toList().get(Integer.parseInt(place[1]) - 1);
      assertThat(Integer.parseInt(place[2])).isBetween(1, line.length() + 1);
    }
  }

  @Property(seed = "2", tries = 1000, edgeCases = EdgeCasesMode.NONE)
  void aWrittenScenarioReadsBackAsItsTrace(
      @ForAll("moves") Move move,
      @ForAll Outcome.Kind outcome,
      @ForAll boolean epochsOnly,
      @ForAll("names") String comment) {
    Trace.Event open = event(new Move(move.node(), Call.open(Role.LEADER)), Outcome.Kind.OK);
    Trace trace =
        new Trace(
            List.of(open, event(move, outcome)),
            epochsOnly
                ? Mode.EPOCH
                : Mode.of(List.of(move)) == Mode.EPOCH ? Mode.MIXED : Mode.LEGACY,
            OptionalInt.empty());

    Scenario read = Scenario.parse("f", ScenarioWriter.write(List.of(comment), trace));

    assertThat(read.history()).isEqualTo(trace.history());
    assertThat(read.acts().toList().get(1).expected())
        .isEqualTo(trace.events().get(1).observed().result());
  }

  @Example
  void theLongestLinesDoNotOverflowTheStack() {
    for (String name : List.of("\" ".repeat(30_000), "x-".repeat(45_000), "=".repeat(90_000))) {
      String text = "a open leader\nexpect a rows " + CallSyntax.name(name) + " = 1";
      assertThat(Scenario.parse("f", text).lines())
          .endsWith(new Scenario.Expect(2, "a", Aspect.ROWS, name, "{1}"));
    }
  }

  @Provide
  Arbitrary<String> soup() {
    return Combinators.combine(Arbitraries.of(WORDS), Arbitraries.of(" ", " ", ""))
        .as(String::concat)
        .list()
        .ofMaxSize(7)
        .flatMap(
            words ->
                Arbitraries.of(
                        "",
                        "a ",
                        "a set ",
                        "a create ",
                        "expect a ",
                        "a pickup newer epoch=1 ts=1 ")
                    .map(start -> start + String.join("", words)));
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.oneOf(
            Arbitraries.of(WORDS),
            Arbitraries.of("Expect", "SHARED"),
            Arbitraries.strings().withChars("\"\\# \t\n\r=->u0é\ufeff\u0085\u00a0").ofMaxLength(6),
            Arbitraries.strings().ofMaxLength(4))
        .map(name -> Normalizer.normalize(name, Normalizer.Form.NFC));
  }

  @Provide
  Arbitrary<Move> moves() {
    Arbitrary<Long> number = Arbitraries.longs();
    Arbitrary<OptionalLong> mark =
        number.optional(0.5).map(value -> value.map(OptionalLong::of).orElse(OptionalLong.empty()));
    Arbitrary<StoredTable> stored =
        Combinators.combine(Arbitraries.longs().between(1, 1_000_000), number.set().ofMaxSize(3))
            .as(StoredTable::new);
    Arbitrary<Move.Given> given =
        Combinators.combine(
                Arbitraries.of(true, false),
                number,
                number,
                Arbitraries.maps(names(), stored).ofMaxSize(2))
            .as(Move.Given::new);
    Arbitrary<Call> calls =
        Combinators.combine(
                names(), number, Combinators.combine(mark, mark, mark, mark).as(Marks::new))
            .flatAs(
                (table, value, marks) ->
                    Arbitraries.of(
                        Call.create(table),
                        Call.drop(table),
                        Call.write(table, value),
                        Call.publish(table, value),
                        Call.publishBegin(table, value),
                        Call.set(marks),
                        Call.pickup(),
                        Call.pickupBegin(),
                        Call.stepDown()));
    return Combinators.combine(names(), calls, given.injectNull(0.3))
        .as(
            (node, call, checkpoint) ->
                new Move(
                    node,
                    call,
                    Stream.of(Op.PICKUP, Op.PICKUP_BEGIN).anyMatch(call.op()::equals)
                        ? checkpoint
                        : null));
  }

  private static Trace.Event event(Move move, Outcome.Kind outcome) {
    String guard = outcome == Outcome.Kind.OK ? "" : "some-guard";
    return new Trace.Event(
        move, 1, new Observation(outcome, guard, null, Checkpoint.EMPTY), List.of(), List.of());
  }
}
