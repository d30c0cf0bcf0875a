package dev.epochal.maintain.stress;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.CheckpointStore;
import dev.epochal.engine.GuardException;
import dev.epochal.engine.Rules;
import dev.epochal.engine.StoreException;
import dev.epochal.engine.store.FolderStore;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.incident.Validation;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The stress test. It kills the engine's process again and again, recovers after each kill, and
 * validates the recorded steps against the spec.
 */
public final class Stress {
  /** The exit status of a child that found a failure. The JVM itself never exits with this one. */
  static final int FAILED = 70;

  /** The test keeps starting new clusters, since some bugs occur only before any checkpoint. */
  private static final int MOST_KILLS_A_CLUSTER = 8;

  private static final int MOST_BYTES_BEFORE_KILL = 100_000;
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final List<String> LIGHT_JVM =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx64m");

  private final String ruleSet;
  private final Rules rules;
  private final Validation validation;
  private final long seed;
  private final Random random;
  private final Path out;
  private final Set<String> failures = new LinkedHashSet<>();
  private int kills;
  private int clusters;
  private int missedFinishes;
  private long steps;
  private long checkpoints;

  /** The recording of a cluster that fails is saved in the folder {@code out}. */
  public Stress(Judge judge, long seed, Path out) {
    ruleSet = judge.rules().name();
    String noTwin = "stress tests the Java engine, which has no twin of " + ruleSet;
    rules = JavaEngine.twinOf(ruleSet).orElseThrow(() -> new BadInput(noTwin));
    validation = new Validation(judge);
    this.seed = seed;
    this.out = out;
    random = new Random(seed);
  }

  public Report run(int wanted, Consumer<String> progress) {
    List<Section> sections = new ArrayList<>();
    while (kills < wanted && failures.isEmpty()) {
      try (Scratch scratch = Scratch.open()) {
        sections.addAll(cluster(scratch, wanted));
      } catch (IOException e) {
        throw new NoVerdict("the stress test could not run: " + e, e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new NoVerdict("interrupted", e);
      }
      progress.accept(
          kills + " of " + Words.count(wanted, "kill") + ", " + Words.count(steps, "step"));
    }
    String engine = "the Java engine (" + ruleSet + ")";
    sections.add(0, Section.of("failures", "Failures").notes(List.copyOf(failures)));
    String timing = "Seed " + seed + " fixes the client's choices, but not the threads' timing.";
    sections.add(
        Section.of("run", "Run")
            .notes(List.of("This tests the Java engine, not WiredTiger.", timing))
            .table(
                List.of("Kills", "Clusters", "Steps", "Checkpoints", "Kills inside a Finish"),
                Stream.of(Section.row(kills, clusters, steps, checkpoints, missedFinishes))));
    String count = Words.count(kills, "kill");
    if (!failures.isEmpty()) {
      String verdict = "FAILED: " + engine + ", after " + count + ".";
      return new Report("stress", Status.FOUND, verdict, sections);
    }
    String verdict = "PASSED: %s lost nothing in %s, and every recording is accepted.";
    return new Report("stress", Status.NOTHING_NEW, verdict.formatted(engine, count), sections);
  }

  /** Kills a new cluster a few times. If it fails, this returns validate's explanation. */
  private List<Section> cluster(Scratch scratch, int wanted)
      throws IOException, InterruptedException {
    clusters++;
    Path recording = Files.createFile(scratch.folder().resolve(Cluster.RECORDING));
    int last = Math.min(wanted, kills + 1 + random.nextInt(MOST_KILLS_A_CLUSTER));
    while (kills < last && failures.isEmpty()) {
      runAndKill(scratch, recording);
      recover(scratch.folder());
    }
    try (Recording whole = new Recording(recording)) {
      steps += whole.steps();
      checkpoints += whole.acknowledged();
    }
    if (failures.isEmpty()
        && validation.run(List.of(recording), false).status() == Status.NOTHING_NEW) {
      return List.of();
    }
    Path saved = out.resolve("stress-" + seed + ".jsonl");
    TextFile.write(saved, Files.readString(recording));
    Report validated = validation.run(List.of(saved), false);
    failures.add("The recording is " + saved + ". " + validated.verdict());
    return validated.sections().stream()
        .filter(section -> List.of("rejected", "promises", "obligations").contains(section.id()))
        .toList();
  }

  /** Kills the cluster after a random amount of work, so that a slow machine tests as much. */
  private void runAndKill(Scratch scratch, Path recording)
      throws IOException, InterruptedException {
    Path errors = scratch.folder().resolve("errors");
    // Squaring favours early kills, so that many of them interrupt recovery.
    double share = Math.pow(random.nextDouble(), 2);
    long enough = Files.size(recording) + (long) (share * MOST_BYTES_BEFORE_KILL);
    String[] job = {scratch.folder().toString(), ruleSet, Long.toString(random.nextLong())};
    ProcessBuilder command = scratch.java(LIGHT_JVM, Cluster.class, job).redirectErrorStream(true);
    Process child = scratch.start(command.redirectOutput(errors.toFile()));
    long start = System.nanoTime();
    while (Files.size(recording) <= enough && !child.waitFor(5, TimeUnit.MILLISECONDS)) {
      if (System.nanoTime() - start > TIMEOUT.toNanos()) {
        throw new NoVerdict("the engine's process hung for " + Words.time(TIMEOUT));
      }
    }
    boolean killed = child.isAlive();
    int status = child.destroyForcibly().waitFor();
    String output = Files.readString(errors).strip();
    if (status == FAILED) {
      failures.add(output);
    } else if (killed) {
      kills++;
    } else {
      throw new NoVerdict("the engine's process ended with status " + status + ": " + output);
    }
  }

  /** Opens a node on what the killed process left, and compares it with the client's log. */
  private void recover(Path folder) throws IOException {
    try (Recording recording = new Recording(folder.resolve(Cluster.RECORDING))) {
      CheckpointStore store = FolderStore.open(folder.resolve(Cluster.STORE));
      Checkpoint newest = store.newest();
      if (newest.sequence() < recording.acknowledged()) {
        failures.add("Checkpoint " + recording.acknowledged() + " was acknowledged, and is lost.");
      }
      missedFinishes += recording.completeAfterKill(newest) ? 1 : 0;
      Replica server = new Replica("recovery", store, rules, recording);
      server.catchUp();
      server.node.close();
    } catch (Replica.Loss loss) {
      failures.add(String.valueOf(loss.getMessage()));
    } catch (GuardException | StoreException failure) {
      failures.add("Recovery failed: " + failure.getMessage());
    }
  }
}
