package dev.epochal.support;

import java.io.IOException;
import java.io.OutputStream;

/** Ends a child JVM when its parent ends, even one that was killed. */
public final class Orphan {
  private Orphan() {}

  /**
   * The parent must write nothing to the child, whose input then ends only when the parent does.
   */
  public static void endWithParent() {
    Thread watcher = new Thread(Orphan::watch);
    watcher.setDaemon(true);
    watcher.start();
  }

  private static void watch() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.err.println(e.getMessage());
    }
    Runtime.getRuntime().halt(1);
  }
}
