package dev.epochal.check.validate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file of JSON Lines, which is read as a stream and can be read again.
 *
 * @param name what the user called it
 * @param path a regular file in UTF-8
 */
record LogFile(String name, Path path) {
  static final int MAX_LINE_BYTES = 16 << 20;
  static final int MAX_DEPTH = 100;

  /** Where a message of the parser turns to its own settings, which a user cannot change. */
  private static final String JACKSON_ADVICE =
      "(?s)( \\(start marker| \\(not recognized as one|: enable `).*|, from `[^`]*`";

  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
              .build());

  /** The file itself, or a copy in the scratch folder of a pipe or of UTF-16 text. */
  static LogFile of(Path file, Path scratch) {
    Path copy = scratch.resolve("log");
    try (InputStream in = Files.newInputStream(file)) {
      if (!Files.isRegularFile(file)) {
        Path piped = scratch.resolve("piped");
        Files.copy(in, piped);
        return new LogFile(file.toString(), of(piped, scratch).path());
      }
      Charset charset = TextFile.charsetOf(in.readNBytes(2));
      if (charset.equals(UTF_8)) {
        return new LogFile(file.toString(), file);
      }
      try (Reader text = Files.newBufferedReader(file, charset);
          Writer out = Files.newBufferedWriter(copy)) {
        text.transferTo(out);
      }
      return new LogFile(file.toString(), copy);
    } catch (NoSuchFileException e) {
      throw new BadInput(file + ": no such file");
    } catch (CharacterCodingException e) {
      throw new BadInput(file + ": not UTF-16 text, though it starts so; save it as UTF-8");
    } catch (IOException e) {
      throw new BadInput(file + ": cannot be read: " + e.getMessage());
    }
  }

  /**
   * Hands over each line that is not blank, for as long as the reader wants more.
   *
   * @return the number of a last line that was cut off, or 0
   */
  int read(Predicate<Line> reader) {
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
            Line parsed = parse(line, length, number);
            if (parsed != null && !reader.test(parsed)) {
              return 0;
            }
            length = 0;
            number = Math.incrementExact(number);
          }
        }
      }
      if (isCutOff(line, length)) {
        return number;
      }
      Line last = parse(line, length, number);
      if (last != null) {
        boolean unused = reader.test(last);
      }
      return 0;
    } catch (IOException e) {
      throw new BadInput(name + ": cannot be read: " + e.getMessage());
    }
  }

  private @Nullable Line parse(byte[] bytes, int length, int number) throws IOException {
    String text;
    try {
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, 0, length)).toString();
    } catch (CharacterCodingException e) {
      throw BadInput.at(name, number, "not UTF-8 text; save it as UTF-8");
    }
    // Files that were joined have a byte-order mark on later lines too.
    text = StringUtils.stripStart(text, "\uFEFF");
    if (text.isBlank()) {
      return null;
    }
    try (JsonParser parser = JSON.createParser(text)) {
      JsonNode json = text.stripLeading().startsWith("{") ? JSON.readTree(parser) : null;
      if (json == null || parser.nextToken() != null) {
        throw BadInput.at(name, number, "expected one JSON object, alone on its line");
      }
      return new Line(name, number, json);
    } catch (JsonProcessingException e) {
      String cause = e.getOriginalMessage().replaceAll(JACKSON_ADVICE, "");
      throw BadInput.at(
          name,
          number,
          e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getColumnNr()),
          "not JSON Lines: " + Words.printable(cause, 200));
    }
  }

  /** Whether this is the start of an object, perhaps with the zeros that a power cut leaves. */
  private static boolean isCutOff(byte[] line, int length) throws IOException {
    int end = length;
    while (end > 0 && line[end - 1] == 0) {
      end--;
    }
    try (JsonParser parser = JSON.getFactory().createNonBlockingByteArrayParser()) {
      ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(line, 0, end);
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return end == 0 && length > 0;
      }
      while (!parser.getParsingContext().inRoot()) {
        if (parser.nextToken() == JsonToken.NOT_AVAILABLE) {
          return true;
        }
      }
      return false;
    } catch (JsonProcessingException e) {
      return false;
    }
  }
}
