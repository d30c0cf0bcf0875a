package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.StringUtils;

/** Reads text as people save it: any line ending, with or without a byte-order mark. */
public final class TextFile {
  public static final int MAX_BYTES = 16 << 20;
  public static final int MAX_LINE = 100_000;

  private TextFile() {}

  /** The file's text, with every line ending as {@code \n}. */
  public static String read(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw new BadInput(file + ": no such file");
    } catch (IOException e) {
      throw new BadInput(file + ": cannot be read: " + reason(e));
    }
    if (bytes.length > MAX_BYTES) {
      throw new BadInput(file + ": larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
    }
    String text = tidy(decode(file, bytes));
    int number = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      number++;
      if (line.length() > MAX_LINE) {
        throw BadInput.at(file, number, "longer than the limit of " + MAX_LINE + " characters");
      }
    }
    return text;
  }

  /** Replaces the file in one step, so that no reader sees half of it. */
  public static void write(Path file, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    try {
      // A link, a pipe or a device must be written through, and not replaced.
      if (Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
        Files.write(file, bytes);
        return;
      }
      Path folder = requireNonNull(file.toAbsolutePath().getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Path draft = folder.resolve("." + UUID.randomUUID() + ".part");
      try {
        Files.move(Files.write(draft, bytes), file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new BadInput(file + ": cannot be written: " + reason(e));
    }
  }

  /** Files that were joined have a byte-order mark on a later line, and DOS ended one with ^Z. */
  private static String tidy(String text) {
    return text.replaceAll("\r\n?", "\n").replaceAll("(?m)^\uFEFF+|\032\\z", "");
  }

  private static String decode(Path file, byte[] bytes) {
    Charset charset = charsetOf(bytes);
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    try {
      return charset.newDecoder().decode(buffer).toString();
    } catch (CharacterCodingException e) {
      String before = tidy(new String(bytes, 0, buffer.position(), charset));
      throw BadInput.at(
          file,
          StringUtils.countMatches(before, '\n') + 1,
          before.length() - before.lastIndexOf('\n'),
          "not " + charset + " text; save it as UTF-8");
    }
  }

  /** UTF-16 shows in its byte-order mark, or else in the zero byte of its first character. */
  public static Charset charsetOf(byte[] start) {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setByteArray(start)
            .setByteOrderMarks(ByteOrderMark.UTF_16BE, ByteOrderMark.UTF_16LE)
            .get()) {
      if (in.hasBOM()) {
        return Charset.forName(in.getBOMCharsetName());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return start.length < 2 || (start[0] == 0) == (start[1] == 0)
        ? UTF_8
        : start[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
  }

  private static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof FileAlreadyExistsException) {
      return failure.getMessage() + " is not a folder";
    }
    return failure instanceof FileSystemException system && system.getReason() != null
        ? system.getReason()
        : String.valueOf(failure.getMessage());
  }
}
