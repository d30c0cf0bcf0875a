package dev.epochal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.support.BadInput;
import dev.epochal.support.Lazy;
import dev.epochal.support.Resources;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files of a spec folder: the one that ships in the jar, or an edited copy. */
public final class Spec {

  private static final String SHIPPED = "(shipped)";
  private static final Supplier<Spec> IN_THE_JAR = Lazy.of(Spec::readShipped);

  private final String origin;
  private final SortedMap<String, String> files;
  private final Supplier<List<Source>> modules = Lazy.of(() -> sources("[^/]+\\.tla"));
  private final Supplier<List<Scope>> scopes = Lazy.of(this::readScopes);
  private final Map<String, ParsedSpec> parsed = new ConcurrentHashMap<>();

  private Spec(String origin, SortedMap<String, String> files) {
    this.origin = origin;
    this.files = files;
  }

  public static Spec shipped() {
    return IN_THE_JAR.get();
  }

  private static Spec readShipped() {
    SortedMap<String, String> files = new TreeMap<>();
    Resources.under("dev/epochal/shipped")
        .forEach((path, bytes) -> files.put(path, new String(bytes, UTF_8)));
    return new Spec(SHIPPED, files);
  }

  public static Spec in(Path folder) {
    if (!Files.isRegularFile(folder.resolve("Engine.tla"))) {
      throw new BadInput(folder + ": not a copy of the spec: it has no Engine.tla");
    }
    SortedMap<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      paths
          .filter(path -> path.toString().matches(".*\\.(tla|cfg|json|txt|scenario)"))
          .forEach(
              path ->
                  files.put(
                      folder.relativize(path).toString().replace('\\', '/'), TextFile.read(path)));
    } catch (IOException | UncheckedIOException e) {
      throw new BadInput(folder + ": cannot be read: " + e.getMessage());
    }
    return new Spec(folder.toString(), files);
  }

  /** This spec with one file added or replaced. */
  public Spec with(String path, String text) {
    SortedMap<String, String> edited = new TreeMap<>(files);
    edited.put(path, text);
    return new Spec(origin, edited);
  }

  /** The folder that it was read from, unless it is the shipped one. */
  public Optional<String> folder() {
    return origin.equals(SHIPPED) ? Optional.empty() : Optional.of(origin);
  }

  public Optional<String> file(String path) {
    return Optional.ofNullable(files.get(path));
  }

  /** The files whose whole path matches. */
  public SortedMap<String, String> files(String regex) {
    SortedMap<String, String> matching = new TreeMap<>(files);
    matching.keySet().removeIf(path -> !path.matches(regex));
    return matching;
  }

  public List<Source> modules() {
    return modules.get();
  }

  /** The engine and its rules. */
  public ParsedSpec parsed() {
    return parsed("Engine");
  }

  /** Any module, with those that it needs. */
  public ParsedSpec parsed(String module) {
    return parsed.computeIfAbsent(module, root -> ParsedSpec.of(modules(), root, List.of()));
  }

  public List<Source> proposals() {
    return sources("proposals/.+\\.tla");
  }

  /** Every scope, quick ones first. */
  public List<Scope> scopes() {
    return scopes.get();
  }

  private List<Scope> readScopes() {
    return files("scopes/(quick|deep)/[^/]+\\.cfg").entrySet().stream()
        .map(file -> Scope.parse(origin + "/" + file.getKey(), file.getValue()))
        .sorted(Comparator.comparing(Scope::tier).thenComparing(Scope::name))
        .toList();
  }

  public Scope scope(String name) {
    List<Scope> scopes = scopes();
    return scopes.stream()
        .filter(scope -> scope.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    Words.unknown("scope", name, scopes.stream().map(Scope::name).toList())));
  }

  private List<Source> sources(String regex) {
    return files(regex).entrySet().stream()
        .map(file -> Source.of(origin + "/" + file.getKey(), file.getValue()))
        .toList();
  }
}
