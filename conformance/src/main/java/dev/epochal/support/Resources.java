package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;

/**
 * Reads the files that ship inside this program, whether it runs from a jar or from class folders.
 */
public final class Resources {
  private Resources() {}

  /**
   * Returns every file under a folder of this module's class path, keyed by its path in that
   * folder.
   */
  public static SortedMap<String, byte[]> under(String folder) {
    return under(home(Resources.class), folder);
  }

  /** Returns the text of one file, given its path from the root of the class path. */
  public static String text(String path) {
    return Failable.get(
        () -> IOUtils.resourceToString(path, UTF_8, Resources.class.getClassLoader()));
  }

  /**
   * Returns the contents of every file in the jars or folders that these classes were loaded from.
   */
  public static Stream<byte[]> allBeside(Class<?>... types) {
    return Stream.of(types)
        .map(Resources::home)
        .distinct()
        .flatMap(home -> under(home, "").values().stream());
  }

  /**
   * Returns an absolute class path with which another JVM can run this program. It includes the
   * entries of the class loaders, because a launcher such as JUnit's does not put them in
   * java.class.path.
   */
  public static String classPath() {
    Stream<Path> ofLaunchers =
        Stream.iterate(Resources.class.getClassLoader(), Objects::nonNull, ClassLoader::getParent)
            .flatMap(
                loader ->
                    loader instanceof URLClassLoader launcher
                        ? Stream.of(launcher.getURLs())
                        : Stream.empty())
            .filter(url -> url.getProtocol().equals("file"))
            .map(Resources::path);
    return Stream.concat(
            ofLaunchers,
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of))
        .map(entry -> entry.toAbsolutePath().toString())
        .collect(joining(File.pathSeparator));
  }

  private static Path home(Class<?> type) {
    return path(type.getProtectionDomain().getCodeSource().getLocation());
  }

  private static Path path(URL url) {
    return Path.of(Failable.get(url::toURI));
  }

  private static SortedMap<String, byte[]> under(Path home, String folder) {
    SortedMap<String, byte[]> files = new TreeMap<>();
    try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home)) {
      Path root = jar == null ? home.resolve(folder) : jar.getPath("/", folder);
      try (Stream<Path> paths = Files.walk(root)) {
        for (Path path : paths.filter(Files::isRegularFile).toList()) {
          files.put(root.relativize(path).toString().replace('\\', '/'), Files.readAllBytes(path));
        }
      }
    } catch (IOException e) {
      throw new NoVerdict("cannot read the program's own " + folder + ": " + e, e);
    }
    return files;
  }
}
