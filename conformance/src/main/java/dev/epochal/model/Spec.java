package dev.epochal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.epochal.support.BadInput;
import dev.epochal.support.Folders;
import dev.epochal.support.Lazy;
import dev.epochal.support.Resources;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files of a spec folder: either the one shipped in the jar, or a user's edited copy. */
public final class Spec {
  private static final String SHIPPED = "(shipped)";
  private static final Supplier<Spec> IN_THE_JAR = Lazy.of(Spec::readShipped);

  private final String origin;
  private final SortedMap<String, String> files;
  private final boolean interpreted;
  private final Supplier<List<Source>> modules = Lazy.of(() -> sources("[^/]+\\.tla"));
  private final Supplier<List<Scope>> scopes = Lazy.of(this::readScopes);
  private final Map<String, ParsedSpec> parsed = new ConcurrentHashMap<>();

  private Spec(String origin, SortedMap<String, String> files, boolean interpreted) {
    this.origin = origin;
    this.files = files;
    this.interpreted = interpreted;
  }

  public static Spec shipped() {
    return IN_THE_JAR.get();
  }

  private static Spec readShipped() {
    SortedMap<String, String> files = new TreeMap<>();
    Resources.under("dev/epochal/shipped")
        .forEach((path, bytes) -> files.put(path, new String(bytes, UTF_8)));
    return new Spec(SHIPPED, files, false);
  }

  public static Spec in(Path folder) {
    if (!Files.isRegularFile(folder.resolve("Engine.tla"))) {
      throw new BadInput(folder + ": not a copy of the spec: it has no Engine.tla");
    }
    SortedMap<String, String> files = new TreeMap<>();
    for (Path path : Folders.filesUnder(folder)) {
      if (path.toString().matches(".*\\.(tla|cfg|json|txt|scenario)")) {
        files.put(folder.relativize(path).toString().replace('\\', '/'), TextFile.read(path));
      }
    }
    Spec copy = new Spec(folder.toString(), files, false);
    if (!copy.version().equals(shipped().version())) {
      throw new BadInput(
          ("%1$s is version %2$s of the spec, but this Epochal reads version %3$s. To upgrade, copy"
                  + " the spec/ folder of this Epochal's source to NEW, and carry your edits over from"
                  + " OLD, the spec/ folder that you started from:\n"
                  + "  (cd OLD && diff -ruN . %4$s) | patch -p0 -d NEW")
              .formatted(
                  folder,
                  copy.version(),
                  shipped().version(),
                  Words.shell(folder.toAbsolutePath().toString())));
    }
    return copy;
  }

  /**
   * The number in version.txt, which version 1 did not have. Raise it whenever the harness comes to
   * rely on something that older copies of the spec lack.
   */
  private String version() {
    return file("version.txt").orElse("1").strip();
  }

  /** Returns this spec with one file added or replaced. */
  public Spec with(String path, String text) {
    SortedMap<String, String> edited = new TreeMap<>(files);
    edited.put(path, text);
    return new Spec(origin, edited, interpreted);
  }

  /** Returns these files with another spec's folder as the origin that messages show. */
  public Spec at(Spec other) {
    return new Spec(other.origin, files, interpreted);
  }

  /** Returns this spec to be evaluated by TLC's interpreter alone, or else by compiled code. */
  public Spec interpreted(boolean alone) {
    return alone == interpreted ? this : new Spec(origin, files, alone);
  }

  public boolean isInterpreted() {
    return interpreted;
  }

  /**
   * Names the definitions of a module that differ in another spec, apart from comments and layout.
   *
   * @param root a module that extends it, and is parsed to get at it
   */
  public List<String> changesFrom(Spec other, String module, String root) {
    if (file(module + ".tla").equals(other.file(module + ".tla"))) {
      return List.of();
    }
    Map<String, String> own = code(module, root);
    Map<String, String> theirs = other.code(module, root);
    return Stream.concat(own.keySet().stream(), theirs.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(own.get(name), theirs.get(name)))
        .sorted()
        .toList();
  }

  /** Returns the folder of an edited copy, or nothing for the shipped spec. */
  public Optional<String> folder() {
    return origin.equals(SHIPPED) ? Optional.empty() : Optional.of(origin);
  }

  public Optional<String> file(String path) {
    return Optional.ofNullable(files.get(path));
  }

  /** Returns the files whose whole path matches. */
  public SortedMap<String, String> files(String regex) {
    SortedMap<String, String> matching = new TreeMap<>(files);
    matching.keySet().removeIf(path -> !path.matches(regex));
    return matching;
  }

  public List<Source> modules() {
    return modules.get();
  }

  /** Parses the engine and its rules. */
  public ParsedSpec parsed() {
    return parsed("Engine");
  }

  /** Parses a module, with all those that it needs. */
  public ParsedSpec parsed(String module) {
    return parsed.computeIfAbsent(
        module, root -> ParsedSpec.of(modules(), root, List.of(), ExtensionPoint.ENGINE));
  }

  public List<Source> proposals() {
    return shippedFor(ExtensionPoint.ENGINE);
  }

  List<Source> shippedFor(ExtensionPoint point) {
    return sources(point.folder() + "/.+\\.tla");
  }

  /** Returns every scope, with the quick ones first. */
  public List<Scope> scopes() {
    return scopes.get();
  }

  private List<Scope> readScopes() {
    return files("scopes/(quick|deep)/[^/]+\\.cfg").entrySet().stream()
        .map(file -> readScope(origin + "/" + file.getKey(), file.getValue()))
        .sorted(Comparator.comparing(Scope::tier).thenComparing(Scope::name))
        .toList();
  }

  /** The spec assumes that a scope's features are known, but TLC would not say which one is not. */
  private Scope readScope(String path, String text) {
    Scope scope = Scope.parse(path, text);
    if (folder().isPresent()) {
      String list = scope.isWild() ? "KnownWildFeatures" : "KnownFeatures";
      List<String> known =
          parsed("ClientFeatures").items("ClientFeatures", list).map(Term::literal).toList();
      for (String feature : scope.features()) {
        if (!known.contains(feature)) {
          long before = text.lines().takeWhile(line -> !line.contains('"' + feature + '"')).count();
          throw BadInput.at(path, (int) before + 1, Words.unknown("feature", feature, known));
        }
      }
    }
    return scope;
  }

  public Scope scope(String name) {
    List<String> names = scopes().stream().map(Scope::name).toList();
    Words.requireKnown("scope", name, names);
    return scopes().get(names.indexOf(name));
  }

  private List<Source> sources(String regex) {
    return files(regex).entrySet().stream()
        .map(file -> Source.of(origin + "/" + file.getKey(), file.getValue()))
        .toList();
  }

  private Map<String, String> code(String module, String root) {
    ParsedSpec tree = parsed(root);
    return tree.definitions(module).stream().collect(toMap(Definition::name, ParsedSpec::shapeOf));
  }
}
