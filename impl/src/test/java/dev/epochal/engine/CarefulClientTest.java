package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.close;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.open;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.publish;
import static dev.epochal.engine.Call.stepDown;
import static dev.epochal.engine.Call.stepUp;
import static dev.epochal.engine.Call.write;
import static dev.epochal.engine.Epochs.UNPUBLISHED;
import static dev.epochal.engine.Epochs.above;
import static dev.epochal.engine.Epochs.atOrBelow;
import static dev.epochal.engine.Fixture.boundary;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Fixture.stableTs;
import static dev.epochal.engine.Role.FOLLOWER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Two nodes apply one log, take turns to lead, and restart. Each checkpoint must match the log up
 * to its epoch.
 */
class CarefulClientTest {
  /** One incarnation of a table, as the log has it. */
  private static final class Lifetime {
    final String table;
    final long created;
    final Set<Long> rows = new HashSet<>();
    long dropped = UNPUBLISHED;

    Lifetime(String table, long created) {
      this.table = table;
      this.created = created;
    }
  }

  private final List<Lifetime> log = new ArrayList<>();
  private final Map<String, Lifetime> latest = new HashMap<>();
  private Fixture leader;
  private Fixture follower;

  // One clock gives both epochs and timestamps, so a create is covered before its rows are stable.
  private long clock;
  private long stable;

  @Property(seed = "3", tries = 25)
  void checkpointsHoldExactlyWhatTheLogSays(@ForAll long seed) {
    Random random = new Random(seed);
    log.clear();
    latest.clear();
    clock = stable = Long.MAX_VALUE - random.nextInt(500);
    leader = Fixture.legacyLeader().ok(stableEpoch(stable), stableTs(stable));
    follower = leader.follower().ok(stableEpoch(stable));
    for (int i = 0; i < 1500; i++) {
      String table = "t" + random.nextInt(50);
      int choice = random.nextInt(100);
      if (choice < 90) {
        operateOn(table, random.nextInt(3) == 0);
      } else if (choice < 98) {
        checkpointAt(stable + random.nextLong(clock - stable + 1));
      } else {
        handOver(random.nextBoolean());
      }
    }
    assertThat(log).hasSizeGreaterThan(50);
  }

  private void operateOn(String table, boolean preferDrop) {
    Lifetime lifetime = latest.get(table);
    long now = ++clock;
    if (lifetime == null || atOrBelow(lifetime.dropped, stable)) {
      onBoth(Call.create(table), publish(table, now));
      latest.put(table, new Lifetime(table, now));
      log.add(latest.get(table));
    } else if (lifetime.dropped == UNPUBLISHED
        && preferDrop
        && lifetime.rows.stream().allMatch(row -> atOrBelow(row, stable))) {
      onBoth(drop(table), publish(table, now));
      lifetime.dropped = now;
    } else if (lifetime.dropped == UNPUBLISHED) {
      onBoth(write(table, now));
      lifetime.rows.add(now);
    }
  }

  private void onBoth(Call... calls) {
    leader.ok(calls);
    follower.ok(calls);
  }

  private void checkpointAt(long point) {
    stable = point;
    leader.ok(stableEpoch(point), stableTs(point), checkpoint());
    follower.ok(pickup());
    Map<String, Set<Long>> expected = new HashMap<>();
    for (Lifetime lifetime : log) {
      if (atOrBelow(lifetime.created, point) && above(lifetime.dropped, point)) {
        expected.put(
            lifetime.table,
            lifetime.rows.stream()
                .filter(row -> atOrBelow(row, point))
                .collect(Collectors.toSet()));
      }
    }
    Map<String, Set<Long>> shared = new HashMap<>();
    leader.shared().forEach((table, stored) -> shared.put(table, stored.rows()));
    assertThat(shared).isEqualTo(expected);
  }

  private void handOver(boolean restart) {
    leader.ok(boundary(clock, clock));
    checkpointAt(clock);
    assertThat(leader.state().queue()).isEmpty();
    assertThat(follower.state().queue()).isEmpty();
    Fixture former = leader.ok(stepDown());
    if (restart) {
      former.ok(close(), open(FOLLOWER), pickup(), stableEpoch(stable));
    }
    leader = follower.ok(stableEpoch(stable), stableTs(stable), stepUp());
    follower = former;
  }
}
