package dev.epochal.incident;

/** The shapes of long scenario that a user would try. Each passes, with a leader and a follower. */
enum LongScenario {
  /** Each table is created and published. There are five checkpoints, whatever the size. */
  TABLES {
    @Override
    void round(Script script, int round, int rounds) {
      String table = "t" + round;
      long epoch = script.create(table);
      script.add("expect " + script.follower + " queue " + table + " = create@" + epoch);
      if (round % Math.max(1, rounds / 5) == 0) {
        script.checkpoint();
        script.add("expect shared has " + table);
      }
    }
  },
  /** One name is created and dropped, with a checkpoint each time. */
  ONE_NAME {
    @Override
    void round(Script script, int round, int rounds) {
      script.create("t");
      script.both("drop t");
      script.both("publish t epoch=" + ++script.clock);
      script.checkpoint();
      script.add("expect shared lacks t");
    }
  },
  /** One table grows, with a checkpoint after every ten rows. */
  ROWS {
    @Override
    void round(Script script, int round, int rounds) {
      if (round == 1) {
        script.create("t");
      }
      script.both("write t ts=" + ++script.clock);
      if (round % 10 == 0) {
        script.checkpoint();
        script.add("expect " + script.follower + " has stable t");
      }
    }
  },
  /** A row, a checkpoint and a crash of the leader, which comes back as the follower. */
  FAILOVERS {
    @Override
    void round(Script script, int round, int rounds) {
      if (round == 1) {
        script.create("t");
      }
      script.both("write t ts=" + ++script.clock);
      script.checkpoint();
      script.failOver();
      script.add("expect " + script.leader + " role=leader");
    }
  },
  /** Not linear: every new table is followed by a set, which the spec asks of all of them. */
  TABLES_AND_SETS {
    @Override
    void round(Script script, int round, int rounds) {
      script.create("t" + round);
      script.both(script.raise());
    }
  },
  /** Not linear: every new table is followed by a checkpoint, which holds all of them. */
  TABLES_AND_CHECKPOINTS {
    @Override
    void round(Script script, int round, int rounds) {
      script.create("t" + round);
      script.checkpoint();
    }
  },
  /** Not linear: no checkpoint takes a name's entries from the queue. */
  ONE_NAME_UNSETTLED {
    @Override
    void round(Script script, int round, int rounds) {
      script.create("t");
      script.both("drop t");
      script.both("publish t epoch=" + ++script.clock);
      script.both(script.raise());
    }
  };

  abstract void round(Script script, int round, int rounds);

  String text(int rounds) {
    Script script = new Script();
    script.add("a open leader");
    script.add("b open follower");
    script.both(script.raise());
    for (int round = 1; round <= rounds; round++) {
      round(script, round, rounds);
    }
    return script.text.toString();
  }

  static final class Script {
    private final StringBuilder text = new StringBuilder();
    String leader = "a";
    String follower = "b";
    long clock = 1;

    void add(String line) {
      text.append(line).append('\n');
    }

    void both(String call) {
      add(leader + " " + call);
      add(follower + " " + call);
    }

    long create(String table) {
      both("create " + table);
      both("publish " + table + " epoch=" + ++clock);
      return clock;
    }

    String raise() {
      return "set stable_epoch=" + clock + " stable_ts=" + clock;
    }

    void checkpoint() {
      both(raise());
      add(leader + " checkpoint");
      add(follower + " pickup");
    }

    void failOver() {
      String crashed = leader;
      leader = follower;
      follower = crashed;
      add(crashed + " close");
      add(leader + " step_up");
      add(follower + " open follower");
      add(follower + " pickup");
      add(follower + " " + raise());
    }
  }
}
