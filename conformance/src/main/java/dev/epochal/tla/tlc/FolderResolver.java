package dev.epochal.tla.tlc;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import util.FilenameToStream;

/**
 * Finds modules in one folder, and copies the standard modules there. TLC's own resolver uses a
 * temporary folder that concurrent runs would share.
 */
record FolderResolver(Path path) implements FilenameToStream {
  private static final String STANDARD = "/tla2sany/StandardModules/";

  @Override
  public File resolve(String name, boolean isModule) {
    String file = new File(isModule && !name.endsWith(".tla") ? name + ".tla" : name).getName();
    Path found = path.resolve(file);
    try (InputStream standard = FolderResolver.class.getResourceAsStream(STANDARD + file)) {
      if (standard != null && !Files.exists(found)) {
        Files.copy(standard, found);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found.toFile();
  }

  @Override
  public String getFullPath() {
    return path.toString();
  }

  @Override
  public boolean isStandardModule(String module) {
    return FolderResolver.class.getResource(STANDARD + module + ".tla") != null;
  }
}
