package dev.epochal.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsTextHoweverItWasSaved(String charset) throws IOException {
    for (String saved : List.of("\ufeffa é\r\nb\r\n", "\ufeffa é\rb\r", "\ufeffa é\n\ufeffb\n")) {
      Path file = Files.writeString(folder.resolve("f"), saved, Charset.forName(charset));
      assertThat(TextFile.read(file)).isEqualTo("a é\nb\n");
    }
  }

  @Test
  void saysWhereAnotherEncodingShows() throws IOException {
    Path file = Files.writeString(folder.resolve("f"), "one\r\ncafé x", ISO_8859_1);

    assertThatThrownBy(() -> TextFile.read(file))
        .hasMessage(file + ":2:4: not UTF-8 text; save it as UTF-8");
  }

  @Test
  void namesWhatItWouldHaveToGuessAt() throws IOException {
    Path unmarked = Files.writeString(folder.resolve("unmarked"), "a\n", UTF_16LE);
    Path dos = Files.writeString(folder.resolve("dos"), "a é \uFFFD \0\r\n\032");

    assertThatThrownBy(() -> TextFile.read(unmarked))
        .hasMessageStartingWith(unmarked + ":1: looks like UTF-16 with no byte-order mark");
    assertThatThrownBy(() -> TextFile.read(dos)).hasMessageStartingWith(dos + ":2: ends in Ctrl-Z");
  }

  @Test
  void refusesWhatIsBeyondTheLimits() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide"), "\n" + "x".repeat(TextFile.MAX_LINE + 1));
    Path large = Files.write(folder.resolve("large"), new byte[TextFile.MAX_BYTES + 1]);

    assertThatThrownBy(() -> TextFile.read(wide)).hasMessageStartingWith(wide + ":2: longer than");
    assertThatThrownBy(() -> TextFile.read(large)).hasMessageEndingWith("the limit of 16 MiB");
  }

  @Test
  void saysWhyAFileCannotBeUsed() {
    Path file = folder.resolve("f");
    assertThatThrownBy(() -> TextFile.read(file)).hasMessage(file + ": no such file");
    assertThatThrownBy(() -> TextFile.read(folder)).isInstanceOf(BadInput.class);

    TextFile.write(file, "");
    assertThatThrownBy(() -> TextFile.write(file.resolve("g"), ""))
        .hasMessageEndingWith("f is not a folder");
  }

  @Test
  void writesThroughALink() throws IOException {
    Path target = Files.writeString(folder.resolve("target"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link"), target);

    TextFile.write(link, "new");

    assertThat(link).isSymbolicLink();
    assertThat(target).hasContent("new");
  }
}
