package dev.epochal.check.validate.verbose;

import static dev.epochal.check.validate.verbose.Sight.Kind.HAS_NO_PART;
import static dev.epochal.check.validate.verbose.Sight.Kind.HAS_PART;

import dev.epochal.check.validate.verbose.Saying.Said;
import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one node from its start to its end. It follows just enough of the node to tell when
 * lines are missing, since the spec would blame the node for those.
 */
final class Transcript {
  private static final Pattern STABLE_URI = Pattern.compile("file:(.*)\\.wt_stable");
  private static final Pattern PUBLISH =
      Pattern.compile("[Tt]able \"(.*)\".* at schema epoch (\\d+)");
  private static final Pattern DEATH =
      Pattern.compile("must exit and restart|assertion failed|aborting WiredTiger");

  private final Steps steps = new Steps();
  private final Checkpoints checkpoints = new Checkpoints(steps);
  private final Pickups pickups = new Pickups(steps);
  private final Set<String> tables = new HashSet<>();
  private final Set<String> queued = new HashSet<>();
  private final Event open;
  private @Nullable Event changingRole;
  private @Nullable Event creating;
  private @Nullable Event bounding;
  private boolean foundNoCheckpoint;
  private boolean showsDetail;
  private boolean dead;

  final Message first;
  Message last;
  boolean showsItsStart;
  boolean showsTimestamps;
  boolean showsTheProtocol;
  @Nullable Message unknownDeath;

  Transcript(Message first, boolean showsItsStart) {
    this.first = first;
    this.showsItsStart = showsItsStart;
    last = first;
    open = steps.add(first, Call.of(Op.OPEN_FOLLOWER));
  }

  static NoVerdict gap(Message message, String deed) {
    return message
        .place()
        .noVerdict(
            "the node "
                + deed
                + ". Its log starts midway, lacks lines, or holds two nodes' lines."
                + " Join rotated files into one, oldest first.");
  }

  boolean hasBegun() {
    return dead || steps.size() > 1 || steps.leads;
  }

  void hear(Message message) {
    if (dead) {
      return;
    }
    last = message;
    showsTimestamps |= message.isOfTimestamps();
    if (message.isError()) {
      fail(message);
    } else if (message.isOfTheProtocol() || message.isOfTimestamps()) {
      showsTheProtocol |= message.isOfTheProtocol();
      showsDetail |= message.isOfTheProtocol() && message.level().equals("DEBUG_2");
      Saying.in(message).ifPresent(this::hear);
    }
  }

  /** Ends it. No message shows a crash, so a node is taken to stop at its last one. */
  List<Event> end(String node) {
    if (bounding != null && bounding.place.equals(last.place())) {
      // The boundary's epoch would be on the next line.
      bounding.happened = false;
    }
    steps.add(last, Call.close());
    List<Event> events = steps.happened();
    events.forEach(event -> event.node = node);
    return events;
  }

  private void hear(Said said) {
    Message message = said.message();
    switch (said.saying()) {
      case QUEUED -> enqueue(message, said.text(3), said.text(1));
      case QUEUED_PART -> created(message, true);
      case QUEUED_NO_PART -> created(message, false);
      case CANCELLED -> drop(message, said.text(1));
      case PUBLISHED -> {
        if (!said.text(1).equals("UPDATE")) {
          publish(message, said.text(2), said.number(3));
        }
      }
      case SET ->
          steps.raise(
              steps.size(),
              message,
              said.text(3).endsWith("global stable timestamp") ? said.halves(1) : 0,
              said.text(3).endsWith("stable disaggregated schema epoch") ? said.halves(1) : 0);
      case BOUNDARY_TS -> {
        requireLead(message, "plans a step-down");
        bounding = steps.add(message, Call.set(Marks.EMPTY.withStepDownTs(said.halves(1))));
      }
      case BOUNDARY_EPOCH -> {
        if (bounding == null) {
          throw gap(message, "sets a boundary's epoch, and no line has its timestamp");
        }
        bounding.call = Call.set(bounding.call.marks().withStepDownEpoch(said.halves(1)));
        bounding = null;
      }
      case BEGUN -> {
        requireLead(message, "takes a checkpoint");
        checkpoints.begin(said);
      }
      case DEFERRED -> checkpoints.defer(said);
      case STORED -> checkpoints.drain(said, Sight.Kind.STORED);
      case REMOVED -> checkpoints.drain(said, Sight.Kind.REMOVED);
      case FINISHED -> checkpoints.finish(said);
      case LEADING -> openAsLeader(message);
      case NO_CHECKPOINT -> foundNoCheckpoint = showsItsStart = true;
      case PICKING_UP -> pickups.start(said);
      case MERGING -> merge(message, said.text(1), said.text(2), said.text(3));
      case ADOPTED -> adopt(message, said.text(1));
      case PICKED_UP -> pickups.finish(message);
      case STEPPING_UP -> {
        if (steps.leads) {
          throw gap(message, "steps up while it leads");
        }
        changingRole = steps.start(message, Op.STEP_UP);
        steps.leads = true;
      }
      case BUILT -> tableOf(said.text(1)).ifPresent(table -> role(message).see(HAS_PART, table));
      case STEPPING_DOWN -> {
        requireLead(message, "steps down");
        checkpoints.abandon(message);
        changingRole = steps.start(message, Op.STEP_DOWN);
        steps.leads = false;
      }
      case STEPPED_UP, STEPPED_DOWN -> {
        role(message).happened = true;
        changingRole = null;
      }
    }
  }

  private void enqueue(Message message, String kind, String table) {
    creating = null;
    if (kind.equals("REMOVE")) {
      drop(message, table).see(Sight.Kind.REMOVE_QUEUED, table);
    } else if (kind.equals("CREATE") && changingRole != null && steps.leads) {
      changingRole.see(Sight.Kind.REQUEUED, table);
      requireTable(message, table);
      queued.add(table);
    } else if (kind.equals("CREATE")) {
      if (!tables.add(table)) {
        throw gap(message, "creates " + Words.printable(table, 80) + ", which it has");
      }
      queued.add(table);
      creating = steps.add(message, Call.create(table));
    }
  }

  private void created(Message message, boolean built) {
    if (creating == null) {
      return;
    } else if (built) {
      requireLead(message, "builds a stable part");
    } else if (steps.leads && !showsTimestamps) {
      throw message.place().noVerdict("the log does not show the boundary. " + VerboseLog.SETTING);
    }
    creating.see(built ? HAS_PART : HAS_NO_PART, Objects.requireNonNull(creating.call.table()));
    creating = null;
  }

  private Event drop(Message message, String table) {
    requireTable(message, table);
    tables.remove(table);
    queued.add(table);
    return steps.add(message, Call.drop(table));
  }

  /** One call has a message for each entry that it stamps. */
  private Event publish(Message message, String table, long epoch) {
    if (!queued.contains(table)) {
      throw gap(message, "publishes " + Words.printable(table, 80) + ", which no line queues");
    } else if (steps.stableEpoch == 0) {
      throw showsTimestamps
          ? gap(message, "publishes, and no line sets its stable epoch")
          : message
              .place()
              .noVerdict("the log does not show the stable epoch. " + VerboseLog.SETTING);
    }
    Call call = Call.publish(table, epoch);
    return steps.last().call.equals(call)
            && !message.isError()
            && steps.last().decision.outcome() == Outcome.Kind.OK
        ? steps.last()
        : steps.add(message, call);
  }

  private void merge(Message message, String table, String local, String shared) {
    Event pickup = pickups.merging(message);
    if (local.contains("layered:Y")) {
      requireTable(message, table);
    }
    if (pickups.first == null && shared.contains("layered:Y")) {
      pickup.see(Sight.Kind.STORED, table);
      showsItsStart |= local.contains("layered:N") && queued.isEmpty();
    }
  }

  private void adopt(Message message, String key) {
    Event pickup = pickups.merging(message);
    tableOf(key)
        .filter(table -> !table.startsWith("WiredTiger"))
        .ifPresent(
            table -> {
              tables.add(table);
              pickup.see(HAS_PART, table);
            });
  }

  /** A leader says this after each checkpoint and in a step-up too, when it is known to lead. */
  private void openAsLeader(Message message) {
    if (steps.leads) {
      return;
    }
    Event pickup = pickups.first;
    if (pickup == null ? !foundNoCheckpoint : steps.size() > 2) {
      requireLead(message, "readies a checkpoint");
    }
    open.happened = pickup == null;
    (pickup == null ? open : pickup).call = Call.of(Op.OPEN_LEADER);
    steps.leads = true;
  }

  private void fail(Message message) {
    Failure failure = Failure.in(message.text()).orElse(null);
    if (failure == null) {
      dead = DEATH.matcher(message.text()).find();
      unknownDeath = dead ? message : null;
      return;
    }
    Event event = failed(failure.op(), message);
    event.place = message.place();
    event.decision = failure.decision();
    event.happened = true;
    event.sights.clear();
    showsTheProtocol = true;
    dead = failure.decision().outcome() == Outcome.Kind.PANIC;
  }

  private Event failed(@Nullable Op op, Message message) {
    Matcher publish = PUBLISH.matcher(message.text());
    if (op == Op.PUBLISH && publish.find()) {
      return publish(message, publish.group(1), Saying.number(message.place(), publish.group(2)));
    } else if (op == Op.STEP_UP || op == Op.STEP_DOWN) {
      return role(message);
    } else if (op == Op.PICKUP) {
      return pickups.merging(message);
    } else if (op == Op.CHECKPOINT_FINISH) {
      return checkpoints.finishing(message);
    }
    Event event = steps.add(message, Call.checkpointBegin());
    event.replayable = op == Op.CHECKPOINT_BEGIN;
    return event;
  }

  private Event role(Message message) {
    if (changingRole == null) {
      throw gap(message, "is in a change of role that no line starts");
    }
    return changingRole;
  }

  private void requireLead(Message message, String deed) {
    if (!steps.leads) {
      // Only level 2 shows that a node opens as the leader.
      String hint = showsDetail ? "" : " " + VerboseLog.SETTING;
      throw new NoVerdict(
          gap(message, deed + ", and no line makes it the leader").getMessage() + hint);
    }
  }

  private void requireTable(Message message, String table) {
    if (!tables.contains(table)) {
      throw gap(message, "has " + Words.printable(table, 80) + ", which no line creates or adopts");
    }
  }

  private static Optional<String> tableOf(String stableUri) {
    Matcher name = STABLE_URI.matcher(stableUri);
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }
}
