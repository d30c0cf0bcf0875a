package dev.epochal.cli;

import dev.epochal.report.Status;
import dev.epochal.support.TextFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that a command left behind, so that it can be left again without the work.
 *
 * @param scenarios the text of each file that was saved
 */
record Printed(Status status, String text, Map<String, String> scenarios) {
  int again(PrintWriter out) {
    scenarios.forEach((file, scenario) -> TextFile.write(Path.of(file), scenario));
    out.print(text);
    out.flush();
    return status.exitCode();
  }
}
