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
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/** A driver's process: one line out, one line back, and never a wait without an end. */
final class Channel implements AutoCloseable {
  private static final int COMPLAINT_LENGTH = 1000;
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Scratch scratch = Scratch.open();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("driver-%d").daemon(true).build());
  private final StringBuilder complaints = new StringBuilder();
  private final Duration patience;
  private final Process process;
  private final LineReader replies;
  private final Future<?> listening;
  private boolean answering = true;

  Channel(Launch launch, Duration patience) {
    this.patience = patience;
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

  /** The reply to a request. Failures say what the driver did, as in "ended with status 1". */
  String exchange(String request) throws IOException {
    answering = false;
    try {
      // Writing can block as well, if the driver never reads.
      String reply =
          threads.submit(() -> ask(request)).get(patience.toMillis(), TimeUnit.MILLISECONDS);
      if (reply == null) {
        throw new IOException(ending());
      }
      answering = true;
      return reply;
    } catch (TimeoutException e) {
      throw new IOException(
          "gave no reply in " + Words.time(patience) + " (does it flush after each line?)", e);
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

  /** The end of what the driver has written to standard error. */
  List<String> complaints() {
    synchronized (complaints) {
      return complaints.toString().strip().lines().map(JsonValues::shown).toList();
    }
  }

  /** Ends the driver's input, so that it can tidy up, and then ends the driver. */
  @Override
  public void close() {
    try {
      if (answering) {
        process.getOutputStream().close();
        hasEnded();
      }
    } catch (IOException e) {
      // It has gone already, with every reply given.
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

  private void listen() {
    char[] chunk = new char[4096];
    try (Reader err = process.errorReader(UTF_8)) {
      for (int count = err.read(chunk); count >= 0; count = err.read(chunk)) {
        synchronized (complaints) {
          complaints.append(chunk, 0, count);
          complaints.delete(0, Math.max(0, complaints.length() - COMPLAINT_LENGTH));
        }
      }
    } catch (IOException e) {
      // The process was ended.
    }
  }
}
