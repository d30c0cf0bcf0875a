package dev.epochal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.support.BadInput;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
  private static final String HEADER = "---- MODULE M ----\n";
  private static final List<String> PIECES =
      List.of(
          ("(*;*);\\*;\";\\;\n;\r\n;\t; ;====;==;----;MODULE;EXTENDS A;INSTANCE B;extends;if;in;0x1f;"
                  + "(;);<<;>>;,;/\\;\\/;\\in;\\E;$1;é;😀;\u00a0")
              .split(";"));

  @Test
  void importsAreReadFromCodeAlone() {
    String text =
        """
        A title that EXTENDS Prose
        ==========================
        ---- MODULE M ----
        EXTENDS State,
                Queue \\* INSTANCE Line
        (* outer (* inner *) INSTANCE Nested *)
        LOCAL Name == "a \\" INSTANCE Quoted (*"
        LOCAL Old == INSTANCE Rules
        ====
        INSTANCE Below
        """;

    assertThat(parse(text).imports()).containsExactly("State", "Queue", "Rules");
    assertThat(parse(text).lineOf("Old")).isEqualTo(8);
  }

  @Test
  void keywordsMayBeInAnyCaseAndNumbersInHex() {
    String typed =
        """
        ---- module M ----
        extends State \\* if only
        Local Old == instance Rules
        R(n) == let x == 0x1F in if n.case \\in {"true"} then true else [in |-> x]
        ====
        """;

    assertThat(parse(typed).text())
        .isEqualTo(
            """
            ---- MODULE M ----
            EXTENDS State \\* if only
            LOCAL Old == INSTANCE Rules
            R(n) == LET x == \\h1F IN IF n.case \\in {"true"} THEN TRUE ELSE [in |-> x]
            ====
            """);
  }

  @Test
  void aModulesOwnNamesAreLeftAlone() {
    String text =
        HEADER
            + "Then(else, F(_)) == \\E local, other \\in {case : case \\in else} : local = other\n====\n";

    assertThat(parse(text).text()).isEqualTo(text);
  }

  @Test
  void everyShippedModuleIsAlreadyClean() {
    Spec spec = Spec.shipped();

    assertThat(Stream.concat(spec.modules().stream(), spec.proposals().stream()))
        .isNotEmpty()
        .allSatisfy(module -> assertThat(parse(module.text()).text()).isEqualTo(module.text()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "R ==\n\t/\\ a\n\t/\\ \\/ b\n\t   \\/ c\n\t/\\ IF d\n\t\tTHEN e",
        "R ==\t/\\ a\nS ==\tb",
        "R == IF f(a) /\\ b \\/ c\n\t\t\tTHEN d",
        "R == /\\ a\t\\* why\n\t\\* and more\n     /\\ b"
      })
  void tabsAreAcceptedWhereTheirWidthCannotMatter(String body) {
    assertThat(parse(HEADER + body + "\n====\n").text())
        .isEqualToIgnoringWhitespace(HEADER + body + "====");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Rule == \\/ /\\ a\n\t\t\\/ b",
        "R ==\t/\\ a\n        /\\ b",
        "R == if /\\ a\n\t\t/\\ b",
        "R == CASE a -> b [] /\\ c\n\t\t\t\t\td",
        "R == /\\ a\n\t=> b"
      })
  void aLineWhoseMeaningDependsOnTheWidthOfATabIsNamed(String body) {
    assertRefused(HEADER + body + "\n====\n", "3:1: the width of a tab decides");
  }

  @Test
  void saysWhereAModuleIsWrong() {
    assertRefused("R == 1\n", "1:1: expected a header");
    assertRefused("---- MODULE Règle ----\n====\n", "1:1: expected a header");
    assertRefused(HEADER + "R == 1\n", "2:7: expected a closing line");
    assertRefused(
        HEADER + "(* (* *)\n====\n",
        "3:5: expected a closing line of four or more = signs, outside");
    assertRefused(
        HEADER + "====\nR == 1\n", "3:3: this definition is below the module's closing line");
    assertRefused(
        HEADER + "(<<".repeat(51) + "\n====\n", "2:151: nested deeper than the limit of 100");
  }

  @Test
  void theLongestLinesDoNotOverflowTheStack() {
    for (String piece : List.of("-", "a,", "\\\"", "(**)", "f(x)", "\\E x, ", "\t")) {
      String text = HEADER + "EXTENDS " + piece.repeat(15_000) + "\n====\n";
      assertThat(parse(text).imports()).hasSizeLessThan(2);
    }
  }

  @Property(seed = "1", tries = 3000)
  void anyTextIsReadWithItsLinesInPlaceOrRefusedAtAPlace(@ForAll("soup") String soup) {
    String text = HEADER + soup + "\n====\n";
    try {
      Source source = parse(text);
      assertThat(source.text().lines()).hasSameSizeAs(text.lines().toList());
      assertThat(source.text()).doesNotContain("\t", "\r", "\u00a0");
      assertThat(source.imports()).allMatch(name -> source.lineOf(name) > 1);
      assertThat(parse(source.text())).isEqualTo(source);
    } catch (BadInput e) {
      assertThat(e).hasMessageMatching("M.tla:\\d+:[1-9]\\d*: .+");
    }
  }

  @Provide
  Arbitrary<String> soup() {
    return Arbitraries.of(PIECES).list().ofMaxSize(12).map(pieces -> String.join("", pieces));
  }

  private static void assertRefused(String text, String error) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("M.tla:" + error);
  }

  private static Source parse(String text) {
    return Source.parse("M.tla", text);
  }
}
