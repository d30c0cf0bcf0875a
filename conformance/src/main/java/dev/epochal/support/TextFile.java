package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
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
      throw new BadInput(file + ": cannot be read: " + e.getMessage());
    }
    if (bytes.length > MAX_BYTES) {
      throw new BadInput(file + ": larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
    }
    String text = decode(file, bytes).replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      if (line.length() > MAX_LINE) {
        throw BadInput.at(file, number, "longer than the limit of " + MAX_LINE + " characters");
      }
    }
    return text;
  }

  /** Replaces the file in one step, so that no reader sees half of it. */
  public static void write(Path file, String text) {
    try {
      Path folder = Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      Path draft = folder.resolve("." + UUID.randomUUID() + ".part");
      try {
        Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new BadInput(file + ": cannot be written: " + e);
    }
  }

  private static String decode(Path file, byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    Charset charset = mark == 0xFEFF || mark == 0xFFFE ? StandardCharsets.UTF_16 : UTF_8;
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    try {
      return charset.newDecoder().decode(buffer).toString();
    } catch (CharacterCodingException e) {
      String before = new String(bytes, 0, buffer.position(), charset);
      throw BadInput.at(
          file,
          StringUtils.countMatches(before, '\n') + 1,
          "not " + charset + " text; save it as UTF-8");
    }
  }
}
