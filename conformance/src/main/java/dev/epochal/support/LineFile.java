package dev.epochal.support;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;

/**
 * A text file of any size, which is read one line at a time and can be read more than once.
 *
 * @param name the name that the user gave, for messages
 * @param path a regular file that is not compressed
 */
public record LineFile(String name, Path path) {
  private static final int MAX_LAYERS = 8;

  /** The formats that are unpacked. Their readers detect truncated data and need no native code. */
  private static final Set<String> UNPACKED =
      Set.of(
          CompressorStreamFactory.GZIP, CompressorStreamFactory.XZ, CompressorStreamFactory.BZIP2);

  /** Receives each line of a file. */
  public interface Visitor {
    /**
     * Returns whether to go on reading.
     *
     * @param terminated false for a last line that has no line ending
     */
    boolean visit(String line, int number, boolean terminated);
  }

  /** Opens a file. A pipe or a compressed file is first copied, unpacked, to the scratch folder. */
  public static LineFile of(Path file, Path scratch) {
    try {
      return new LineFile(file.toString(), plain(file.toString(), file, scratch, 0));
    } catch (EOFException e) {
      throw new BadInput(file + ": the compressed data is cut off. Unpack what is left of it");
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    }
  }

  /**
   * Reads from the first line. A {@link MalformedLine} gets this file's name and its line number.
   */
  public void read(Visitor visitor) {
    int number = 1;
    try (InputStream in = Files.newInputStream(path)) {
      LineReader lines = new LineReader(TextFile.reader(in));
      String line = lines.next();
      // Files that were concatenated have a byte-order mark on later lines too.
      while (line != null
          && visitor.visit(StringUtils.stripStart(line, "\uFEFF"), number, lines.wasTerminated())) {
        number = Math.incrementExact(number);
        line = lines.next();
      }
    } catch (MalformedLine e) {
      throw e.at(name, number);
    } catch (IOException e) {
      throw TextFile.unreadable(name, e);
    }
  }

  private static Path plain(String name, Path file, Path scratch, int layers) throws IOException {
    if (Files.isDirectory(file)) {
      throw new BadInput(name + ": a folder. Give the files in it");
    } else if (layers > MAX_LAYERS) {
      throw new BadInput(name + ": compressed more than " + MAX_LAYERS + " times over");
    }
    Path copy = scratch.resolve(UUID.randomUUID().toString());
    if (!Files.isRegularFile(file)) {
      try (InputStream pipe = Files.newInputStream(file)) {
        Files.copy(pipe, copy);
      }
      return plain(name, copy, scratch, layers);
    }
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
      String format = formatOf(CompressorStreamFactory::detect, in);
      if (UNPACKED.contains(format)) {
        try (InputStream unpacked =
            new CompressorStreamFactory(true).createCompressorInputStream(format, in)) {
          Files.copy(unpacked, copy);
        }
        return plain(name, copy, scratch, layers + 1);
      } else if (!format.isEmpty()) {
        throw new BadInput(name + ": compressed with " + format + ". Unpack it first");
      } else if (!formatOf(ArchiveStreamFactory::detect, in).isEmpty()) {
        throw new BadInput(name + ": an archive. Unpack it, and give the files in it");
      }
      TextFile.refuseUnmarkedUtf16(name, in.readNBytes(2));
      return file;
    }
  }

  /** Returns the detected format, or the empty string where Commons Compress would throw. */
  private static String formatOf(IOFunction<InputStream, String> detect, InputStream in)
      throws IOException {
    try {
      return detect.apply(in);
    } catch (CompressorException | ArchiveException unknown) {
      return "";
    }
  }
}
