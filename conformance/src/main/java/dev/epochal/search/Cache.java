package dev.epochal.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.engine.Rules;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.support.BadInput;
import dev.epochal.support.Json;
import dev.epochal.support.Lazy;
import dev.epochal.support.Resources;
import dev.epochal.support.TextFile;
import dev.epochal.tla.Tlc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * Keeps finished work on disk, under a hash of everything that it depends on. A scope's result
 * depends on the modules, the scope and the code that searches. A verdict depends on the whole
 * program.
 */
public final class Cache {
  /** The packages whose code an exploration depends on. */
  public static final List<String> EXPLORING =
      List.of("engines", "history", "model", "search", "support", "tla");

  private final @Nullable Path folder;
  private final Supplier<String> exploringCode =
      Lazy.of(() -> Tlc.VERSION + hash(EXPLORING.stream().flatMap(Cache::classFiles)));
  private final Supplier<String> wholeProgram =
      Lazy.of(() -> hash(Resources.allBeside(Cache.class, Rules.class)));

  private Cache(@Nullable Path folder) {
    this.folder = folder;
  }

  public static Cache in(Path folder) {
    return new Cache(folder);
  }

  /** The folder that $EPOCHAL_CACHE names, or else one among the user's caches. */
  public static Path usualFolder() {
    String named = System.getenv("EPOCHAL_CACHE");
    String caches =
        StringUtils.defaultIfEmpty(
            System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
    return StringUtils.isEmpty(named) ? Path.of(caches, "epochal") : Path.of(named);
  }

  public static Cache none() {
    return new Cache(null);
  }

  /**
   * The entry for a scope's result. It holds nothing about the Java engine, so a change to the
   * engine keeps it valid.
   */
  Entry<Exploration> exploration(RuleSet rules, Scope scope) {
    return new Entry<>(Exploration.class, () -> exploringCode.get() + inputs(rules, scope));
  }

  /** The place of an answer to a question about these rules and scopes. */
  public <T> Entry<T> verdict(Class<T> type, String question, RuleSet rules, List<Scope> scopes) {
    Stream<String> inputs = scopes.stream().map(scope -> inputs(rules, scope));
    return new Entry<>(type, () -> wholeProgram.get() + question + inputs.toList());
  }

  /** A file that may hold a value. One with a wrong checksum counts as missing. */
  public final class Entry<T> {
    private final Class<T> type;
    private final String key;

    private Entry(Class<T> type, Supplier<String> inputs) {
      this.type = type;
      key = folder == null ? "" : hash(type.getName() + inputs.get());
    }

    boolean isMissing() {
      return folder != null && !Files.exists(folder.resolve(key + ".json"));
    }

    public Optional<T> get() {
      if (folder == null) {
        return Optional.empty();
      }
      try {
        String[] entry = Files.readString(folder.resolve(key + ".json")).split("\n", 2);
        boolean whole = entry.length == 2 && entry[0].equals(checksum(entry[1]));
        return whole ? Optional.of(Json.OWN.readValue(entry[1], type)) : Optional.empty();
      } catch (IOException e) {
        return Optional.empty();
      }
    }

    private String checksum(String body) {
      CRC32 sum = new CRC32();
      sum.update(key.getBytes(UTF_8));
      sum.update(body.getBytes(UTF_8));
      return Long.toHexString(sum.getValue());
    }

    public void put(T value) {
      if (folder == null) {
        return;
      }
      try {
        String body = Json.OWN.writeValueAsString(value);
        TextFile.write(folder.resolve(key + ".json"), checksum(body) + "\n" + body);
      } catch (IOException | BadInput e) {
        System.err.println("epochal: not cached: " + e.getMessage());
      }
    }
  }

  private static Stream<byte[]> classFiles(String inPackage) {
    return Resources.under("dev/epochal/" + inPackage).values().stream();
  }

  private static String inputs(RuleSet rules, Scope scope) {
    return scope.name()
        + rules.spec().isInterpreted()
        + rules.files(scope).entrySet().stream()
            .map(file -> file.getKey() + hash(file.getValue()))
            .toList();
  }

  private static String hash(String text) {
    return hash(Stream.of(text.getBytes(UTF_8)));
  }

  private static String hash(Stream<byte[]> pieces) {
    MessageDigest digest = Failable.get(() -> MessageDigest.getInstance("SHA-256"));
    pieces.forEachOrdered(digest::update);
    return HexFormat.of().formatHex(digest.digest());
  }
}
