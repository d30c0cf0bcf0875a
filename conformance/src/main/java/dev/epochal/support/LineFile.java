package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * A file of any size, which is read a line at a time and can be read again.
 *
 * @param name what the user called it
 * @param path a regular file in UTF-8
 */
public record LineFile(String name, Path path) {
  public static final int MAX_LINE_BYTES = 16 << 20;

  private static final int MAX_LAYERS = 8;

  /** The readers of these notice data that is cut off, and need no native code. */
  private static final Set<String> UNPACKED =
      Set.of(
          CompressorStreamFactory.GZIP, CompressorStreamFactory.XZ, CompressorStreamFactory.BZIP2);

  /** Takes a line, and says whether it wants more. The bytes are reused. */
  public interface Lines {
    boolean take(byte[] bytes, int length, int number, boolean ended) throws IOException;
  }

  /** The file itself, or a copy in the scratch folder of a pipe, compressed data or UTF-16 text. */
  public static LineFile of(Path file, Path scratch) {
    try {
      return new LineFile(file.toString(), plain(file.toString(), file, scratch, 0));
    } catch (NoSuchFileException e) {
      throw new BadInput(file + ": no such file");
    } catch (EOFException e) {
      throw new BadInput(file + ": the compressed data is cut off. Unpack what is left of it");
    } catch (CharacterCodingException e) {
      throw new BadInput(file + ": not UTF-16 text, though it starts so; save it as UTF-8");
    } catch (IOException e) {
      throw new BadInput(file + ": cannot be read: " + ExceptionUtils.getRootCause(e).getMessage());
    }
  }

  /** The last line is the one that has not ended, and may be empty. */
  public void read(Lines reader) {
    byte[] block = new byte[1 << 16];
    byte[] line = new byte[1 << 10];
    int length = 0;
    int number = 1;
    byte previous = 0;
    try (InputStream in = Files.newInputStream(path)) {
      for (int size = in.read(block); size >= 0; size = in.read(block)) {
        for (int i = 0; i < size; previous = block[i++]) {
          if (block[i] != '\n' && block[i] != '\r') {
            if (length == MAX_LINE_BYTES) {
              throw BadInput.at(
                  name, number, "longer than the limit of " + (MAX_LINE_BYTES >> 20) + " MiB");
            }
            line = length < line.length ? line : Arrays.copyOf(line, 2 * length);
            line[length++] = block[i];
          } else if (block[i] == '\r' || previous != '\r') {
            if (!reader.take(line, length, number, true)) {
              return;
            }
            length = 0;
            number = Math.incrementExact(number);
          }
        }
      }
      reader.take(line, length, number, false);
    } catch (IOException e) {
      throw new BadInput(name + ": cannot be read: " + e.getMessage());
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
      Charset charset = TextFile.charsetOf(in.readNBytes(2));
      if (charset.equals(UTF_8)) {
        return file;
      }
      try (Reader text = Files.newBufferedReader(file, charset);
          Writer out = Files.newBufferedWriter(copy)) {
        text.transferTo(out);
      }
      return copy;
    }
  }

  /** Commons Compress throws where it knows no format. */
  private static String formatOf(IOFunction<InputStream, String> detect, InputStream in)
      throws IOException {
    try {
      return detect.apply(in);
    } catch (CompressorException | ArchiveException unknown) {
      return "";
    }
  }
}
