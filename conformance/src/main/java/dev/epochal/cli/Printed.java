package dev.epochal.cli;

import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that a command left behind, so that it can be left again without the work.
 *
 * @param scenarios the text of each file that was saved
 * @param saved whether all of them could be
 */
record Printed(Status status, String text, Map<String, String> scenarios, boolean saved) {
  /** Writes the files again, and says whether it could. If not, the text would be untrue. */
  boolean savesAgain() {
    try {
      scenarios.forEach((file, scenario) -> TextFile.write(Path.of(file), scenario));
      return true;
    } catch (BadInput unwritable) {
      return false;
    }
  }
}
