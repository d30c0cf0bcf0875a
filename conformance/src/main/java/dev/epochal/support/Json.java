package dev.epochal.support;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.commons.lang3.function.Failable;

/**
 * Reads and writes Epochal's own JSON files. Strings have no length limit, because one may hold a
 * whole tree of steps.
 */
public final class Json {
  public static final ObjectMapper OWN =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private Json() {}

  public static <T> T read(String text, Class<T> type) {
    return Failable.get(() -> OWN.readValue(text, type));
  }
}
