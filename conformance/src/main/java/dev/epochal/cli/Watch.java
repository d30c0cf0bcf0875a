package dev.epochal.cli;

import static java.util.stream.Collectors.toSet;

import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.Folders;
import dev.epochal.support.Parallel;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs a review each time a file is saved, until it is interrupted. A save cancels the review in
 * progress. An error in a file ends that review, and the watch goes on.
 *
 * @param files the user's modules. The modules in the same folders are watched too, since these may
 *     import them.
 * @param spec the folder of an edited spec
 */
record Watch(List<Path> files, Optional<Path> spec, Runnable review, PrintWriter err) {
  /** Files are polled by name, which also notices an editor that saves by renaming a new file. */
  private static final long POLL_MILLIS = 200;

  private record Version(File file, long time, long length) {}

  int run() {
    if (files.isEmpty() && spec.isEmpty()) {
      throw new BadInput("--watch needs a file to watch: a proposal, a procedure or --spec DIR");
    }
    try {
      while (true) {
        Set<Version> reviewed = awaitStableFiles();
        Thread round = Parallel.thread(this::round);
        round.start();
        try {
          while (versions().equals(reviewed)) {
            Thread.sleep(POLL_MILLIS);
          }
        } finally {
          round.interrupt();
          round.join();
        }
        err.println("saved: reviewing again");
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      return Status.NO_VERDICT.exitCode();
    }
  }

  private void round() {
    try {
      review.run();
    } catch (RuntimeException failure) {
      if (!Thread.currentThread().isInterrupted()) {
        Epochal.explain(failure, err);
      }
    }
    if (!Thread.currentThread().isInterrupted()) {
      err.println("waiting for the next save; Ctrl-C ends");
    }
  }

  /** Waits until the files stop changing, because an editor may save in several writes. */
  private Set<Version> awaitStableFiles() throws InterruptedException {
    Set<Version> before;
    do {
      before = versions();
      Thread.sleep(POLL_MILLIS);
    } while (!versions().equals(before));
    return before;
  }

  private Set<Version> versions() {
    List<File> nearby = new ArrayList<>();
    for (Path file : files) {
      File[] beside = file.toAbsolutePath().toFile().getParentFile().listFiles();
      nearby.addAll(beside == null ? List.of() : List.of(beside));
    }
    try {
      spec.map(Folders::filesUnder).orElse(List.of()).forEach(file -> nearby.add(file.toFile()));
    } catch (BadInput inTheMiddleOfASave) {
      // The next poll reads the folder again.
    }
    nearby.removeIf(file -> !file.getName().matches("\\w[\\w-]*\\.(tla|cfg)"));
    return Stream.concat(files.stream().map(Path::toFile), nearby.stream())
        .map(file -> new Version(file, file.lastModified(), file.length()))
        .collect(toSet());
  }
}
