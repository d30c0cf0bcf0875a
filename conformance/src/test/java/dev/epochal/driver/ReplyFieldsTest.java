package dev.epochal.driver;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Checkpointing;
import dev.epochal.engine.Entry;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Part;
import dev.epochal.engine.PickingUp;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.Role;
import dev.epochal.engine.Rules;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.Table;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.support.JsonLines;
import dev.epochal.support.MalformedLine;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyFieldsTest {
  private static final Capabilities ALL = new Capabilities(Capabilities.CALLS, Capabilities.FIELDS);
  private static final Capabilities NUMBERS =
      new Capabilities(
          List.of(), List.of("last.seq", "last.tables.id", "shared.seq", "shared.tables.id"));

  private static final Observation FULL =
      new Observation(
          Outcome.Kind.EBUSY,
          "unsaved-rows",
          new NodeState(
              Role.LEADER,
              -2,
              3,
              4,
              5,
              6,
              checkpoint(1),
              true,
              Map.of("t", new Table(Set.of(7L), new Part(8, Set.of(9L), Set.of(10L), false, 11))),
              Map.of("t", List.of(new Entry(Entry.Kind.CREATE, -1, 12, true, false))),
              new Checkpointing(13, 14, Map.of("t", 1), checkpoint(4).tables()),
              new PickingUp(checkpoint(2), 2),
              new Publishing("t", 15, 16)),
          checkpoint(3));

  @Test
  void aFullReplyCarriesEveryField() {
    String line = JsonLines.print(DriverMessages.reply(FULL));
    assertThat(new ReplyFields(JsonLines.parse(line), ALL).fields)
        .containsAllEntriesOf(Fields.of(FULL));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"a\\u000ab\" publish_begin \"\\ud800 <script>\" epoch=18446744073709551615",
        "a write t ts=3",
        "a set stable_epoch=1 stable_ts=2 step_down_ts=0 step_down_epoch=4",
        "a pickup older epoch=1 ts=2 with t id=3 rows=4,5"
      })
  void aRequestReadsBack(String call) {
    Move move = CallSyntax.parse(call);
    assertThat(DriverMessages.move(JsonLines.parse(JsonLines.print(DriverMessages.request(move)))))
        .isEqualTo(move);
  }

  @Test
  void anEngineMayPickItsOwnNumbers() {
    IdMapping ids = new IdMapping();
    assertThat(ids.differences("a", numbers(1, 1, 2, 2), numbers(70, 9, 900, 5))).isEmpty();
    assertThat(ids.differences("a", numbers(2, 2, 2, 2), numbers(900, 5, 900, 5))).isEmpty();
    // The spec reuses id 1, to which nothing refers any more.
    assertThat(ids.differences("a", numbers(1, 2, 2, 1), numbers(900, 5, 901, 77))).isEmpty();
  }

  @Test
  void sequenceNumbersMustKeepTheirOrder() {
    assertThat(new IdMapping().differences("a", numbers(1, 1, 2, 1), numbers(8, 1, 8, 1)))
        .extracting(Fields.Difference::field)
        .containsExactly("shared.seq");
  }

  @Test
  void twoStablePartsMayNotShareAnId() {
    assertThat(new IdMapping().differences("a", numbers(1, 1, 2, 2), numbers(1, 5, 2, 5)))
        .extracting(Fields.Difference::right)
        .containsExactly("the same");
  }

  @Test
  void aStablePartMayNotChangeItsIdBetweenNodes() {
    IdMapping ids = new IdMapping();
    assertThat(ids.differences("a", numbers(1, 1, 1, 1), numbers(1, 5, 1, 5))).isEmpty();
    assertThat(ids.differences("b", numbers(1, 1, 1, 1), numbers(1, 6, 1, 6))).isNotEmpty();
  }

  @Test
  void aGivenCheckpointGetsTheEnginesIds() {
    IdMapping ids = new IdMapping();
    ids.differences("a", numbers(1, 1, 1, 1), numbers(1, 2, 1, 2));
    String pickup = "a pickup newer epoch=1 ts=1 with t id=%s rows=none";
    assertThat(CallSyntax.print(ids.translated(CallSyntax.parse(pickup.formatted(1)))))
        .isEqualTo(pickup.formatted(2));
    assertThat(CallSyntax.print(ids.translated(CallSyntax.parse(pickup.formatted(2)))))
        .isEqualTo(pickup.formatted(2_000_000_000));
  }

  @Property(seed = "4", tries = 600)
  void aDamagedLineIsReadOrRefusedWithACause(@ForAll("damaged") String line) {
    JavaDriver driver = new JavaDriver(Rules.CURRENT);
    driver.answer("{\"op\":\"open_follower\",\"node\":\"a\"}");
    assertThat(driver.answer(line).fieldNames())
        .toIterable()
        .containsAnyOf("outcome", "error", "calls");
    Stream.<Consumer<JsonNode>>of(Capabilities::read, reply -> new ReplyFields(reply, ALL))
        .forEach(
            read -> {
              try {
                read.accept(JsonLines.parse(line));
              } catch (MalformedLine e) {
                assertThat(e.getMessage()).hasSizeBetween(1, 400).doesNotContainPattern("\\p{Cc}");
              }
            });
  }

  /** Valid lines, with one word or sign replaced. */
  @Provide
  Arbitrary<String> damaged() {
    Arbitrary<String> valid =
        Arbitraries.of(
                DriverMessages.reply(FULL),
                new JavaDriver(Rules.CURRENT).answer("{\"op\":\"hello\"}"),
                DriverMessages.request(
                    CallSyntax.parse("a pickup older epoch=1 ts=2 with t id=3 rows=4")))
            .map(JsonLines::print);
    Arbitrary<String> junk =
        Arbitraries.oneOf(
            Arbitraries.of(
                "",
                "null",
                "true",
                "[]",
                "{}",
                "[[1]]",
                "-1",
                "1.5",
                "1e999",
                "\"\"",
                "\"0x\"",
                "\"0xffffffffffffffff\"",
                "18446744073709551616",
                "9".repeat(2000),
                "[".repeat(99)),
            Arbitraries.strings().ofMaxLength(6),
            Arbitraries.strings().ofMaxLength(6).map(text -> '"' + text + '"'));
    Pattern token = Pattern.compile("\"[^\"]*\"|\\w+|\\[[^\\[]*?]|\\{[^{]*?}(?=})|.");
    return valid.flatMap(
        line ->
            Arbitraries.of(token.matcher(line).results().toList())
                .flatMap(
                    at ->
                        junk.map(
                            text ->
                                line.substring(0, at.start()) + text + line.substring(at.end()))));
  }

  private static Checkpoint checkpoint(long n) {
    return new Checkpoint(n, 20 + n, 30 + n, Map.of("t", new StoredTable(40 + n, Set.of(50 + n))));
  }

  private static ReplyFields numbers(long lastSeq, long lastId, long sharedSeq, long sharedId) {
    String checkpoint = "{\"seq\":%s,\"tables\":{\"t\":{\"id\":\"0x%x\"}}}";
    return new ReplyFields(
        JsonLines.parse(
            "{\"outcome\":\"ok\",\"node\":{\"last\":%s},\"shared\":%s}"
                .formatted(
                    checkpoint.formatted(lastSeq, lastId),
                    checkpoint.formatted(sharedSeq, sharedId))),
        NUMBERS);
  }
}
