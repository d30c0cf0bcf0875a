package dev.epochal.engine.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.StoredTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A checkpoint as two lines of JSON: a header with the version and a checksum, then the body.
 * Numbers are decimal strings, since many JSON readers would round 64 bits.
 */
final class CheckpointFormat {
  private static final int VERSION = 1;
  private static final byte NEWLINE = '\n';
  private static final ObjectMapper JSON = new ObjectMapper();

  private CheckpointFormat() {}

  static byte[] encode(Checkpoint checkpoint) throws IOException {
    ObjectNode body =
        JSON.createObjectNode()
            .put("sequence", Long.toUnsignedString(checkpoint.sequence()))
            .put("ts", Long.toUnsignedString(checkpoint.ts()))
            .put("epoch", Long.toUnsignedString(checkpoint.epoch()));
    ArrayNode tables = body.putArray("tables");
    checkpoint
        .tables()
        .forEach(
            (name, table) -> {
              ArrayNode rows =
                  tables
                      .addObject()
                      .put("name", name)
                      .put("id", Long.toUnsignedString(table.id()))
                      .putArray("rows");
              table.rows().forEach(row -> rows.add(Long.toUnsignedString(row)));
            });
    byte[] bodyLine = line(body);
    ObjectNode header =
        JSON.createObjectNode().put("version", VERSION).put("crc32c", checksum(bodyLine));
    return ArrayUtils.addAll(line(header), bodyLine);
  }

  static Checkpoint decode(byte[] bytes) throws IOException {
    int bodyStart = ArrayUtils.indexOf(bytes, NEWLINE) + 1;
    byte[] bodyLine = Arrays.copyOfRange(bytes, bodyStart, bytes.length);
    try {
      JsonNode header = JSON.readTree(bytes, 0, bodyStart);
      JsonNode version = header.required("version");
      if (!version.isInt() || version.intValue() != VERSION) {
        throw new IOException(
            "its format version is " + version + ", and only " + VERSION + " is known");
      }
      if (!header.required("crc32c").asText().equals(checksum(bodyLine))) {
        throw new IOException("it is damaged: the checksum does not match");
      }
      return decodeBody(JSON.readTree(bodyLine));
    } catch (JsonProcessingException | IllegalArgumentException malformed) {
      throw new IOException("it is damaged: not in the checkpoint format", malformed);
    }
  }

  private static Checkpoint decodeBody(JsonNode body) {
    Map<String, StoredTable> tables = new LinkedHashMap<>();
    for (JsonNode table : body.required("tables")) {
      Set<Long> rows = new HashSet<>();
      table.required("rows").forEach(row -> rows.add(number(row)));
      tables.put(
          table.required("name").asText(), new StoredTable(number(table.required("id")), rows));
    }
    return new Checkpoint(
        number(body.required("sequence")),
        number(body.required("ts")),
        number(body.required("epoch")),
        tables);
  }

  private static long number(JsonNode decimal) {
    return Long.parseUnsignedLong(decimal.asText());
  }

  private static byte[] line(JsonNode json) throws IOException {
    return ArrayUtils.add(JSON.writeValueAsBytes(json), NEWLINE);
  }

  private static String checksum(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
