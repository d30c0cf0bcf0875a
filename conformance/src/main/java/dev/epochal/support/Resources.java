package dev.epochal.support;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that ship inside this program, whether it runs from a jar or from folders. */
public final class Resources {
  private Resources() {}

  /** Every file under a folder of this module's class path, by its path from there. */
  public static SortedMap<String, byte[]> under(String folder) {
    try {
      Path root =
          Path.of(Resources.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(root)) {
        return under(root.resolve(folder));
      }
      try (FileSystem jar = FileSystems.newFileSystem(root)) {
        return under(jar.getPath(folder));
      }
    } catch (IOException | URISyntaxException e) {
      throw new NoVerdict("cannot read the program's own " + folder + ": " + e, e);
    }
  }

  private static SortedMap<String, byte[]> under(Path folder) throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(path).toString().replace('\\', '/'), Files.readAllBytes(path));
      }
    }
    return files;
  }
}
