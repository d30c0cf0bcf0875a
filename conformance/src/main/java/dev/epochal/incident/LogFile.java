package dev.epochal.incident;

import dev.epochal.history.Settings;
import dev.epochal.support.JsonLines;
import dev.epochal.support.LineFile;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.mutable.MutableInt;
import org.apache.commons.lang3.mutable.MutableObject;

/** A recorded log: a file of JSON Lines with one step on each line. */
record LogFile(LineFile file) implements Log {
  /** Whether the file's first line that is not blank looks like a recorded step. */
  static boolean isRecorded(LineFile file) {
    MutableObject<String> first = new MutableObject<>("");
    file.read(
        (line, number, terminated) -> {
          first.setValue(line);
          return line.isBlank();
        });
    return Strings.CI.contains(first.get(), "\"outcome\"")
        && Strings.CI.contains(first.get(), "\"call\"");
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public int read(Consumer<String> ignored, Predicate<RecordedStep> reader) {
    MutableInt cutOff = new MutableInt();
    Settings settings = new Settings();
    file.read(
        (text, number, terminated) -> {
          if (!terminated && JsonLines.isCutOff(text)) {
            cutOff.setValue(number);
            return false;
          }
          Line line = new Line(name(), number, number);
          return text.isBlank()
              || reader.test(RecordedStep.of(line, JsonLines.parse(text), settings, ignored));
        });
    return cutOff.intValue();
  }

  @Override
  public Object cite(Line line) {
    return line.number();
  }
}
