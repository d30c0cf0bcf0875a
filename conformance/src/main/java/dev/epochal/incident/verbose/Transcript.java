package dev.epochal.incident.verbose;

import static dev.epochal.incident.verbose.Gap.Missing.TIMESTAMPS;
import static dev.epochal.incident.verbose.Sight.Kind.HAS_NO_PART;
import static dev.epochal.incident.verbose.Sight.Kind.HAS_PART;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.Saying.Said;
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
  private static final String LAYERED = "layered:";
  private static final Set<String> OWN_TABLES = Set.of("WiredTigerShared", "WiredTigerSharedHS");
  private static final Pattern STABLE_URI = Pattern.compile("file:(.*)\\.wt_stable");
  private static final Pattern PUBLISH =
      Pattern.compile("[Tt]able \"(.*)\".* at schema epoch (\\d+)");

  private final Steps steps = new Steps();
  private final Checkpoints checkpoints = new Checkpoints(steps);
  private final Pickups pickups = new Pickups(steps);
  private final Set<String> tables = new HashSet<>();
  private final Set<String> queued = new HashSet<>();
  private final Event open;
  private @Nullable Event changingRole;
  private @Nullable Event creating;
  private @Nullable Event queuedOnce;
  private @Nullable Event published;
  private @Nullable Event bounding;
  private boolean planning;
  private boolean foundNoCheckpoint;

  /** How many messages about a queued entry still lack their line about its stable part. */
  private int undescribed;

  boolean showsItsStart;

  Transcript(Message first) {
    open = steps.add(first, Call.of(Op.OPEN_FOLLOWER));
  }

  boolean hasBegun() {
    return steps.size() > 1 || steps.leads;
  }

  /** Whether it has done more than open and set its stable values. */
  boolean showsAStep() {
    return steps.any(
        event ->
            event.happened
                && (event.isOperation() || event.readsCheckpoint() || event.takesTheLead()));
  }

  boolean leads() {
    return steps.leads;
  }

  boolean hasTable(String table) {
    return tables.contains(table);
  }

  /** Ends it. No message shows a crash, so a node is taken to stop at its last one. */
  List<Event> end(String node, Message last) {
    if (bounding != null && bounding.place.equals(last.place())) {
      // The boundary's epoch would be on the next line.
      bounding.happened = false;
    }
    steps.add(last, Call.close());
    List<Event> events = steps.all();
    events.forEach(event -> event.node = node);
    return events;
  }

  void hear(Said said) {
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
              said.text(3).contains("global stable timestamp") ? said.halves(1) : 0,
              said.text(3).contains("stable disaggregated schema epoch") ? said.halves(1) : 0);
      case BOUNDARY_TS -> {
        requireLead(message, "plans a step-down");
        planning = true;
        bounding = steps.add(message, Call.set(Marks.EMPTY.withStepDownTs(said.halves(1))));
      }
      case BOUNDARY_EPOCH -> {
        if (bounding == null) {
          throw Gap.before(message, "sets a boundary's epoch, and no line has its timestamp");
        }
        bounding.call = Call.set(bounding.call.marks().withStepDownEpoch(said.halves(1)));
        bounding = null;
      }
      case BEGUN -> {
        requireLead(message, "takes a checkpoint");
        requireSettledRole(message);
        checkpoints.begin(said);
      }
      case DEFERRED -> checkpoints.defer(said);
      case STORED -> drain(said, Sight.Kind.STORED);
      case REMOVED -> drain(said, Sight.Kind.REMOVED);
      case FINISHED -> checkpoints.finish(said);
      case LEADING -> openAsLeader(message);
      case NO_CHECKPOINT -> foundNoCheckpoint = showsItsStart = true;
      case PICKING_UP -> pickups.start(said);
      case MERGING -> merge(message, said.text(1), said.text(2), said.text(3));
      case ADOPTED -> adopt(message, said.text(1));
      case PICKED_UP -> pickups.finish(message);
      case STEPPING_UP -> {
        requireSettledRole(message);
        if (steps.leads) {
          throw Gap.before(message, "steps up while it leads");
        }
        changingRole = steps.start(message, Op.STEP_UP);
        steps.leads = true;
      }
      case BUILT -> tableOf(said.text(1)).ifPresent(table -> role(message).see(HAS_PART, table));
      case STEPPING_DOWN -> {
        requireLead(message, "steps down");
        requireSettledRole(message);
        checkpoints.abandon(message);
        planning = false;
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
    undescribed++;
    published = null;
    creating = null;
    if (kind.equals("REMOVE")) {
      drop(message, table).see(Sight.Kind.REMOVE_QUEUED, table);
    } else if (kind.equals("CREATE") && changingRole != null && steps.leads) {
      changingRole.see(Sight.Kind.REQUEUED, table);
      requireTable(message, table);
      queued.add(table);
    } else if (kind.equals("CREATE") && !isCreating(table)) {
      if (!tables.add(table)) {
        throw Gap.before(message, "creates " + Words.printable(table, 80) + ", which it has");
      }
      queued.add(table);
      creating = steps.add(message, Call.create(table));
      queuedOnce = creating;
    } else {
      queuedOnce = null;
    }
  }

  /** Some builds queue a second CREATE for a table: URI, under the same hold of the schema lock. */
  private boolean isCreating(String table) {
    return queuedOnce != null && queuedOnce.call.equals(Call.create(table));
  }

  private void created(Message message, boolean built) {
    if (undescribed-- == 0) {
      throw Gap.before(message, "describes an entry that no line queues");
    } else if (creating == null) {
      return;
    } else if (built) {
      requireLead(message, "builds a stable part");
    } else if (steps.leads && !planning) {
      throw Gap.before(
          message, "leads and builds no stable part, and no line plans a step-down", TIMESTAMPS);
    }
    creating.see(built ? HAS_PART : HAS_NO_PART, Objects.requireNonNull(creating.call.table()));
    creating = null;
  }

  private void drain(Said said, Sight.Kind kind) {
    String key = said.text(1);
    (key.startsWith(LAYERED)
            ? Optional.of(key.substring(LAYERED.length()))
            : tableOf(key).filter(queued::contains))
        .ifPresent(table -> checkpoints.drain(said.message(), kind, table));
  }

  private Event drop(Message message, String table) {
    queuedOnce = null;
    requireTable(message, table);
    tables.remove(table);
    queued.add(table);
    return steps.add(message, Call.drop(table));
  }

  /** One call has a message for each entry that it stamps. */
  private Event publish(Message message, String table, long epoch) {
    if (!queued.contains(table)) {
      throw Gap.before(
          message, "publishes " + Words.printable(table, 80) + ", which no line queues");
    } else if (steps.stableEpoch == 0) {
      throw Gap.before(message, "publishes, and no line sets its stable epoch", TIMESTAMPS);
    }
    Call call = Call.publish(table, epoch);
    queuedOnce = null;
    if (published == null || !published.call.equals(call) || message.isError()) {
      published = steps.add(message, call);
    }
    Event event = published;
    published = message.isError() ? null : event;
    return event;
  }

  private void merge(Message message, String table, String local, String shared) {
    Event pickup = pickups.merging(message);
    if (local.contains("layered:Y")) {
      showsItsStart &= tables.contains(table);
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
        .filter(table -> !OWN_TABLES.contains(table))
        .ifPresent(
            table -> {
              tables.add(table);
              pickup.see(HAS_PART, table);
            });
  }

  /** A leader says this after each checkpoint and in a step-up too, when it is known to lead. */
  private void openAsLeader(Message message) {
    if (steps.leads) {
      checkpoints.requireComplete(message);
      return;
    }
    Event pickup = pickups.first;
    if (pickup == null ? !foundNoCheckpoint : steps.size() > 2) {
      throw Gap.before(message, "readies a checkpoint, and no line makes it the leader");
    }
    leadFromTheStart();
  }

  /** A leader that is given its checkpoint as it opens logs only the pickup. */
  private boolean mayHaveOpenedAsLeader() {
    return pickups.mayAllBeOfTheOpen()
        && steps.get(1).equals(pickups.first)
        && !steps.any(
            event ->
                event.takesTheLead()
                    || event.sights.stream().anyMatch(sight -> sight.kind() == HAS_NO_PART));
  }

  private void leadFromTheStart() {
    Event pickup = pickups.first;
    open.happened = pickup == null;
    (pickup == null ? open : pickup).call = Call.of(Op.OPEN_LEADER);
    steps.leadFromTheStart();
  }

  void fail(Failure failure, Message message) {
    Event event = failed(failure.op(), message);
    event.place = message.place();
    event.decision = failure.decision();
    event.happened = true;
    event.sights.clear();
  }

  private Event failed(@Nullable Op op, Message message) {
    Matcher publish = PUBLISH.matcher(message.text());
    if (op == Op.PUBLISH && publish.find()) {
      return publish(message, publish.group(1), Saying.number(message.place(), publish.group(2)));
    } else if (op == Op.STEP_UP || op == Op.STEP_DOWN) {
      return role(message);
    } else if (op == Op.PICKUP || op == Op.PICKUP_STRICT) {
      Event pickup = pickups.merging(message);
      pickup.call = Call.of(op);
      return pickup;
    } else if (op == Op.CHECKPOINT_FINISH) {
      return checkpoints.finishing(message);
    }
    Event event = steps.add(message, Call.checkpointBegin());
    event.replayable = op == Op.CHECKPOINT_BEGIN;
    return event;
  }

  private Event role(Message message) {
    if (changingRole == null) {
      throw Gap.before(message, "is in a change of role that no line starts");
    }
    return changingRole;
  }

  private void requireLead(Message message, String deed) {
    if (!steps.leads && mayHaveOpenedAsLeader()) {
      leadFromTheStart();
    } else if (!steps.leads) {
      // Only level 2 shows that a node opens as the leader.
      throw Gap.before(message, deed + ", and no line makes it the leader", Gap.Missing.DETAIL);
    }
  }

  private void requireSettledRole(Message message) {
    if (changingRole != null) {
      throw Gap.before(message, "goes on from a change of role that no line completes");
    }
  }

  private void requireTable(Message message, String table) {
    if (!tables.contains(table)) {
      throw Gap.before(
          message, "has " + Words.printable(table, 80) + ", which no line creates or adopts");
    }
  }

  private static Optional<String> tableOf(String stableUri) {
    Matcher name = STABLE_URI.matcher(stableUri);
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }
}
