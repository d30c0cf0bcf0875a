package dev.epochal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.support.LineReader;
import dev.epochal.support.MalformedLine;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import dev.epochal.support.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/** A driver's process, which answers each line with a line. Every wait for it has a time limit. */
final class DriverProcess implements AutoCloseable {
  private static final int STDERR_KEPT = 1000;
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Scratch scratch = Scratch.open();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("driver-%d").daemon(true).build());

  private final Duration timeout;
  private final Process process;
  private final LineReader replies;
  private final Future<?> listening;
  private boolean answering = true;
  private volatile String stderr = "";

  DriverProcess(Launch launch, Duration timeout) {
    this.timeout = timeout;
    ProcessBuilder command = new ProcessBuilder("sh", "-c", launch.command());
    if (!launch.files().isEmpty()) {
      scratch.write(launch.files());
      command.directory(scratch.folder().toFile());
    }
    try {
      process = scratch.start(command);
    } catch (IOException e) {
      scratch.close();
      throw new NoVerdict("the driver could not be started: " + e.getMessage(), e);
    }
    replies = new LineReader(process.inputReader(UTF_8));
    listening = threads.submit(this::listen);
  }

  /**
   * Sends a request and returns the reply. An exception's message says what the driver did instead,
   * such as "ended with status 1".
   */
  String exchange(String request) throws IOException {
    answering = false;
    try {
      // The write is under the time limit too, since it blocks if the driver never reads.
      String reply =
          threads.submit(() -> ask(request)).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      if (reply == null) {
        throw new IOException(ending());
      }
      answering = true;
      return reply;
    } catch (TimeoutException e) {
      throw new IOException(
          "gave no reply in " + Words.time(timeout) + " (does it flush after each line?)", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof MalformedLine malformed) {
        throw malformed;
      }
      throw new IOException(ending(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoVerdict("interrupted", e);
    }
  }

  /** Returns the last lines that the driver wrote to standard error. */
  List<String> stderr() {
    return stderr.strip().lines().map(JsonValues::shown).toList();
  }

  /** Closes the driver's input, waits briefly for it to clean up, and then kills it. */
  @Override
  public void close() {
    try {
      if (answering) {
        process.getOutputStream().close();
        hasEnded();
      }
    } catch (IOException e) {
      // The driver has already exited, and it had answered every request.
    } finally {
      scratch.close();
      threads.shutdownNow();
    }
  }

  private @Nullable String ask(String request) throws IOException {
    OutputStream in = process.getOutputStream();
    in.write((request + "\n").getBytes(UTF_8));
    in.flush();
    return replies.next();
  }

  private String ending() {
    return hasEnded() ? "ended with status " + process.exitValue() : "closed its input or output";
  }

  private boolean hasEnded() {
    try {
      listening.get(GRACE.toMillis(), TimeUnit.MILLISECONDS);
      return process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      return !process.isAlive();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Keeps the end of standard error, and so stops the driver from blocking on a full pipe. */
  private void listen() {
    String tail = "";
    char[] chunk = new char[4096];
    try (Reader err = process.errorReader(UTF_8)) {
      for (int count = err.read(chunk); count >= 0; count = err.read(chunk)) {
        tail = StringUtils.right(tail + new String(chunk, 0, count), STDERR_KEPT);
        stderr = tail;
      }
    } catch (IOException e) {
      // The process was killed, so there is nothing more to read.
    }
  }
}
