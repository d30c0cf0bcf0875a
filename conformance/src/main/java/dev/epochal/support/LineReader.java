package dev.epochal.support;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines as {@link BufferedReader} does, with two additions. It refuses an endless line before
 * that fills the heap, and it can tell whether the last line had a line ending.
 */
public final class LineReader {
  public static final int MAX_LENGTH = 16 << 20;

  private final BufferedReader lines;
  private int readForThisLine;
  private boolean atEnd;

  public LineReader(Reader text) {
    lines =
        new BufferedReader(
            new ProxyReader(text) {
              @Override
              protected void afterRead(int count) {
                atEnd = count == IOUtils.EOF;
                readForThisLine += count;
                // One read may also bring in the lines that follow this one.
                requireShort(readForThisLine - IOUtils.DEFAULT_BUFFER_SIZE);
              }
            },
            IOUtils.DEFAULT_BUFFER_SIZE);
  }

  /** Returns the next line, or null at the end of the input. */
  public @Nullable String next() throws IOException {
    readForThisLine = 0;
    String line = lines.readLine();
    requireShort(line == null ? 0 : line.length());
    return line;
  }

  /** Whether the line that {@link #next} last returned had a line ending. */
  boolean wasTerminated() {
    return !atEnd;
  }

  private static void requireShort(int length) {
    if (length > MAX_LENGTH) {
      throw new MalformedLine(
          "the line is longer than the limit of " + (MAX_LENGTH >> 20) + " MiB");
    }
  }
}
