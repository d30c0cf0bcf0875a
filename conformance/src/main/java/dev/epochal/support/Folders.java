package dev.epochal.support;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Lists the files in a user's folder. */
public final class Folders {
  private Folders() {}

  /** Returns every file under a folder, sorted, and follows symbolic links. */
  public static List<Path> filesUnder(Path folder) {
    List<Path> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          folder,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              files.add(file);
              return FileVisitResult.CONTINUE;
            }

            /**
             * Skips a link to an enclosing folder, whose files are listed anyway. {@link
             * Files#walk} would fail on it.
             */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException {
              return failure instanceof FileSystemLoopException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, failure);
            }
          });
    } catch (IOException e) {
      throw TextFile.unreadable(folder, e);
    }
    return files.stream().sorted().toList();
  }
}
