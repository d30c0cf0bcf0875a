package dev.epochal.incident;

import static dev.epochal.incident.Logs.VALIDATION;
import static dev.epochal.incident.Logs.log;
import static dev.epochal.incident.Logs.section;
import static dev.epochal.incident.Logs.validate;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.JsonLines;
import dev.epochal.support.LineReader;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogFormatTest {
  private static final String VALID =
      log(
          "{'node':'a','call':'open_leader','outcome':'ok'}",
          "{'node':'a','call':'set','stable_epoch':18446744073709551613,'outcome':'ok'}",
          "{'node':'a','call':'create','table':'layered:größe','outcome':'ok'}",
          "{'node':'a','call':'publish','table':'layered:größe','epoch':'0xFFFFFFFFFFFFFFFE',"
              + "'outcome':'ok','state':{'role':'leader','modified':true,'last':{'seq':0},"
              + "'tables':{'layered:größe':{'ingest':[],'stable':{'id':4,'held':true}}},"
              + "'queue':{'layered:größe':[{'kind':'create','epoch':'18446744073709551614'}]}}}");

  @Test
  void readsALogAsPeopleSaveIt() {
    Report plain = validate(VALID);
    assertThat(plain.status()).isEqualTo(Status.NOTHING_NEW);
    for (String text :
        List.of(
            VALID.replace("\n", "\r\n"),
            VALID.replace("\n", "\r"),
            "\uFEFF" + VALID,
            VALID.replace("\n", " \n\n\t\n"),
            VALID.strip(),
            VALID.replace("open_leader", "Open-Leader").replace("\"ok\"", "\"OK\""),
            VALID.replace("stable_epoch", "stableEpoch").replace("\"call\"", "\"Call\""))) {
      assertThat(validate(text)).as(text).isEqualTo(plain);
    }
    assertThat(validate(VALIDATION, ("\uFEFF" + VALID).getBytes(UTF_16LE))).isEqualTo(plain);
  }

  @Test
  void aReplacementCharacterThatTheFileHoldsIsText() {
    assertThat(validate(VALID.replace("ö", "\uFFFD")).status()).isEqualTo(Status.NOTHING_NEW);
  }

  @Test
  void utf16NeedsItsByteOrderMark() {
    assertThatThrownBy(() -> validate(VALIDATION, VALID.getBytes(UTF_16LE)))
        .hasMessageContaining("run.jsonl:1: looks like UTF-16 with no byte-order mark");
  }

  @Test
  void countsLinesAsAnEditorDoes() {
    assertThatThrownBy(() -> validate(VALID.replace("\n", "\r\n\r\n") + "[]\r\n"))
        .hasMessageContaining("run.jsonl:9: expected one JSON object");
  }

  @Test
  void namesTheFieldsThatItIgnores() {
    String text =
        VALID.replace("\"held\"", "\"size\":1,\"held\"").replace("{\"node", "{\"pid\":1,\"node");

    assertThat(section(validate(text), "warnings").notes())
        .containsExactly("Fields that were ignored: pid, state.tables[].stable.size");
  }

  @Test
  void aLastLineThatIsCutOffAnywhereGetsNoVerdict() {
    byte[] whole = VALID.getBytes(UTF_8);
    int start = VALID.substring(0, VALID.strip().lastIndexOf('\n')).getBytes(UTF_8).length + 1;
    for (int end = start + 1; end < whole.length - 1; end++) {
      Report report = validate(VALIDATION, Arrays.copyOf(whole, end));

      assertThat(report.status()).isEqualTo(Status.NO_VERDICT);
      assertThat(report.verdict()).contains("run.jsonl:4: the last line may be cut off");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'node':'a','call':'set'                                      | not JSON Lines
          {'node':'a','call':'set','outcome':'ok'} {}                   | alone on its line
          [                                                             | alone on its line
          {'node':'a','call':'set'}                                     | outcome is missing
          {'node':'a','node':'b','call':'set','outcome':'ok'}           | Duplicate
          {'node':'a','Node':'b','call':'set','outcome':'ok'}           | given twice
          {'node':'a','call':'drop','table':'','outcome':'ok'}          | table must be a string
          {'node':'a','call':'open','role':'chief','outcome':'ok'}      | leader or follower
          {'node':'a','call':'set','stable_ts':-1,'outcome':'ok'}       | unsigned integer
          {'node':'a','call':'set','stable_ts':'1f','outcome':'ok'}     | after 0x
          {'node':'a','call':'set','stable_ts':1e19,'outcome':'ok'}     | unsigned integer
          {'node':'a','call':'set','stable_ts':18446744073709551616}    | fits in 64 bits
          {'node':'a','call':'set','outcome':0,'state':{'tables':['t']}} | a field for each table
          """)
  void refusesABadLineWithItsPlaceAndCause(String line, String cause) {
    assertThatThrownBy(() -> validate(VALID + log(line)))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("run.jsonl:5:", cause);
  }

  @Test
  void refusesALogWithNoStep() {
    for (String text : List.of("", "\n \n", "{\"node\":")) {
      assertThatThrownBy(() -> validate(text)).hasMessageContaining("no whole step");
    }
  }

  @Test
  void refusesWhatIsPastItsLimits() {
    assertThatThrownBy(() -> validate("{\"a\":" + "[".repeat(JsonLines.MAX_DEPTH) + "\n"))
        .hasMessageContaining("nesting depth");
    assertThatThrownBy(() -> validate(" ".repeat(LineReader.MAX_LENGTH + 1)))
        .hasMessageContaining("longer than the limit");
    assertThatThrownBy(() -> validate(VALIDATION, VALID.getBytes(ISO_8859_1)))
        .hasMessageContaining("run.jsonl:3: not UTF-8");
  }

  @Property(tries = 600, seed = "3")
  void anyDamageGivesAVerdictOrAPlace(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> values =
        List.of("null", "[]", "{}", "[{}]", "true", "-1", "1.5", "\"\"", "\"x\"", "7");
    List<String> parts = Arrays.asList(VALID.split("(?<=\":)|(?=[,}\\]])", -1));
    parts.set(random.nextInt(parts.size()), values.get(random.nextInt(values.size())));
    byte[] bytes = (random.nextInt(4) == 0 ? VALID : String.join("", parts)).getBytes(UTF_8);
    for (int flips = random.nextInt(-2, 3); flips > 0; flips--) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
    }
    try {
      assertThat(validate(VALIDATION, bytes).verdict()).containsPattern("^[A-Z ]+: ");
    } catch (BadInput e) {
      assertThat(e.getMessage()).containsPattern("run.jsonl:\\d+:");
    }
  }
}
