package dev.epochal.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.epochal.spec.RuleSet;
import dev.epochal.spec.Scope;
import dev.epochal.support.BadInput;
import dev.epochal.support.Json;
import dev.epochal.support.Resources;
import dev.epochal.support.TextFile;
import dev.epochal.tlc.Tlc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finished explorations, each filed under a hash of all that it depends on: the modules, the scope
 * and the code that explores. The Java engine is not among those, so no verdict on it is kept.
 */
public final class Cache {
  private static final List<String> CODE =
      List.of("engines", "explore", "history", "scenario", "spec", "support", "tlc");

  private final @Nullable Path folder;
  private final String code;

  private Cache(@Nullable Path folder) {
    this.folder = folder;
    MessageDigest digest = sha256();
    if (folder != null) {
      CODE.forEach(name -> Resources.under("dev/epochal/" + name).values().forEach(digest::update));
    }
    code = HexFormat.of().formatHex(digest.digest(Tlc.VERSION.getBytes(UTF_8)));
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

  /** A damaged entry is as good as none. */
  Optional<Exploration> get(RuleSet rules, Scope scope) {
    if (folder == null) {
      return Optional.empty();
    }
    String key = key(rules, scope);
    try {
      String[] entry = Files.readString(folder.resolve(key + ".json")).split("\n", 2);
      boolean whole = entry.length == 2 && entry[0].equals(hash(key + entry[1]));
      return whole
          ? Optional.of(Json.OWN.readValue(entry[1], Exploration.class))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  void put(RuleSet rules, Scope scope, Exploration exploration) {
    if (folder == null) {
      return;
    }
    String key = key(rules, scope);
    try {
      String body = Json.OWN.writeValueAsString(exploration.with(exploration.findings(), 0, null));
      TextFile.write(folder.resolve(key + ".json"), hash(key + body) + "\n" + body);
    } catch (IOException | BadInput e) {
      System.err.println("epochal: not cached: " + e.getMessage());
    }
  }

  private String key(RuleSet rules, Scope scope) {
    return hash(
        code
            + scope.name()
            + rules.files(scope).entrySet().stream()
                .map(file -> file.getKey() + hash(file.getValue()))
                .collect(joining()));
  }

  private static String hash(String text) {
    return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
