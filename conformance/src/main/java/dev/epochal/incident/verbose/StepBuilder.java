package dev.epochal.incident.verbose;

import static dev.epochal.incident.verbose.TableFact.Kind.HAS_NO_PART;
import static dev.epochal.incident.verbose.TableFact.Kind.HAS_PART;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.MessagePattern.Match;
import dev.epochal.support.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds the steps of one run from its messages. It tracks just enough of the node's state to
 * notice that lines are missing. Otherwise the spec would blame the node for an incomplete log.
 */
final class StepBuilder {
  private static final String LAYERED = "layered:";
  private static final Set<String> OWN_TABLES = Set.of("WiredTigerShared", "WiredTigerSharedHS");
  private static final Pattern STABLE_URI = Pattern.compile("file:(.*)\\.wt_stable");
  private static final Pattern PUBLISH =
      Pattern.compile("[Tt]able \"(.*)\".* at schema epoch (\\d+)");

  final Steps steps = new Steps();
  final Set<String> tables = new HashSet<>();

  private final PickupTracker pickups = new PickupTracker(steps);

  private final Set<String> queued = new HashSet<>();
  private final Event open;
  private @Nullable Event changingRole;
  private @Nullable Event creating;

  private @Nullable Event published;
  private @Nullable Event bounding;
  private boolean planning;
  private boolean foundNoCheckpoint;

  /** The table that was just created. For a {@code table:} URI, some builds queue it twice. */
  private @Nullable String queuedOnce;

  /**
   * Each message that queues an entry is followed by one about its stable part. This counts the
   * ones that are still to come.
   */
  private int undescribed;

  boolean showsItsStart;

  StepBuilder(Message first) {
    open = steps.add(first, Call.of(Op.OPEN_FOLLOWER));
  }

  boolean hasBegun() {
    return steps.events.size() > 1 || steps.leads;
  }

  /** Whether the node has done more than open and set its stable values. */
  boolean showsAStep() {
    return steps.events.stream()
        .filter(event -> event.happened)
        .anyMatch(event -> event.isOperation() || event.readsCheckpoint() || event.takesTheLead());
  }

  /**
   * Closes the node and returns its steps. A crash logs nothing, so the node is assumed to stop at
   * its last message.
   */
  List<Event> end(String node, Message last) {
    if (bounding != null && bounding.place.equals(last.place())) {
      // The boundary's epoch would have been on the next line, so this call is incomplete.
      bounding.happened = false;
    }
    steps.add(last, Call.close());
    List<Event> events = steps.all();
    events.forEach(event -> event.node = node);
    return events;
  }

  void accept(Match match) {
    Message message = match.message();
    switch (match.pattern()) {
      case QUEUED -> enqueue(message, match.text(3), match.text(1));
      case QUEUED_PART -> created(message, true);
      case QUEUED_NO_PART -> created(message, false);
      case CANCELLED -> drop(message, match.text(1));
      case PUBLISHED -> {
        if (!match.text(1).equals("UPDATE")) {
          publish(message, match.text(2), match.number(3));
        }
      }
      case SET -> {
        boolean isTs = match.text(3).contains("global stable timestamp");
        boolean isEpoch = match.text(3).contains("stable disaggregated schema epoch");
        long value = isTs || isEpoch ? match.fromHalves(1) : 0;
        steps.raise(message, isTs ? value : 0, isEpoch ? value : 0);
      }
      case BOUNDARY_TS -> {
        requireLead(message, "plans a step-down");
        planning = true;
        bounding = steps.add(message, Call.set(Marks.EMPTY.withStepDownTs(match.fromHalves(1))));
      }
      case BOUNDARY_EPOCH -> {
        if (bounding == null) {
          throw Gap.before(message, "sets a boundary's epoch, and no line has its timestamp");
        }
        bounding.call = Call.set(bounding.call.marks().withStepDownEpoch(match.fromHalves(1)));
        bounding = null;
      }
      case BEGUN -> {
        requireLead(message, "takes a checkpoint");
        requireNoRoleChange(message);
        steps.beginCheckpoint(match);
      }
      case DEFERRED -> steps.defer(match);
      case STORED -> drain(match, TableFact.Kind.STORED);
      case REMOVED -> drain(match, TableFact.Kind.REMOVED);
      case FINISHED -> steps.finishCheckpoint(match);
      case LEADING -> openAsLeader(message);
      case NO_CHECKPOINT -> foundNoCheckpoint = showsItsStart = true;
      case PICKING_UP -> pickups.start(match);
      case MERGING -> merge(message, match.text(1), match.text(2), match.text(3));
      case ADOPTED -> adopt(message, match.text(1));
      case PICKED_UP -> pickups.finish(message);
      case STEPPING_UP -> {
        requireNoRoleChange(message);
        if (steps.leads) {
          throw Gap.before(message, "steps up while it leads");
        }
        changingRole = steps.start(message, Op.STEP_UP);
        steps.leads = true;
      }
      case BUILT ->
          tableOf(match.text(1)).ifPresent(table -> role(message).addFact(HAS_PART, table));
      case STEPPING_DOWN -> {
        requireLead(message, "steps down");
        requireNoRoleChange(message);
        steps.abandonCheckpoint(message);
        planning = false;
        changingRole = steps.start(message, Op.STEP_DOWN);
        steps.leads = false;
      }
      case STEPPED_UP, STEPPED_DOWN -> {
        role(message).happened = true;
        changingRole = null;
      }
      case OTHER -> {}
    }
  }

  private void enqueue(Message message, String kind, String table) {
    undescribed++;
    published = null;
    creating = null;
    if (kind.equals("REMOVE")) {
      drop(message, table).addFact(TableFact.Kind.REMOVE_QUEUED, table);
    } else if (kind.equals("CREATE") && changingRole != null && steps.leads) {
      changingRole.addFact(TableFact.Kind.REQUEUED, table);
      requireTable(message, table);
      queued.add(table);
    } else if (kind.equals("CREATE") && !table.equals(queuedOnce)) {
      if (!tables.add(table)) {
        throw Gap.before(message, "creates " + Words.printable(table, 80) + ", which it has");
      }
      queued.add(table);
      creating = steps.add(message, Call.create(table));
      queuedOnce = table;
    } else {
      queuedOnce = null;
    }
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
          message,
          "leads and builds no stable part, and no line plans a step-down",
          log -> log.showsTimestamps);
    }
    creating.addFact(built ? HAS_PART : HAS_NO_PART, creating.table());
    creating = null;
  }

  /**
   * Records that the checkpoint stored or removed a table. WiredTiger logs this for each of the
   * table's metadata keys, and any one of those messages is enough.
   */
  private void drain(Match match, TableFact.Kind kind) {
    String key = match.text(1);
    (key.startsWith(LAYERED)
            ? Optional.of(key.substring(LAYERED.length()))
            : tableOf(key).filter(queued::contains))
        .ifPresent(table -> steps.finishing(match.message()).addFact(kind, table));
  }

  private Event drop(Message message, String table) {
    queuedOnce = null;
    requireTable(message, table);
    tables.remove(table);
    queued.add(table);
    return steps.add(message, Call.drop(table));
  }

  /**
   * Returns the step for a publish. One call logs a message for each entry that it stamps, and
   * those share a step.
   */
  private Event publish(Message message, String table, long epoch) {
    if (!queued.contains(table)) {
      throw Gap.before(
          message, "publishes " + Words.printable(table, 80) + ", which no line queues");
    } else if (steps.stableEpoch == 0) {
      throw Gap.before(
          message, "publishes, and no line sets its stable epoch", log -> log.showsTimestamps);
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
      pickup.addFact(TableFact.Kind.STORED, table);
      showsItsStart |= local.contains("layered:N") && queued.isEmpty();
    }
  }

  private void adopt(Message message, String key) {
    Event pickup = pickups.merging(message);
    String table = tableOf(key).orElse(null);
    if (table != null && !OWN_TABLES.contains(table)) {
      tables.add(table);
      pickup.addFact(HAS_PART, table);
    }
  }

  /**
   * Handles the message that the next checkpoint is being prepared. A known leader logs it after
   * each checkpoint and during a step-up. From any other node, it shows that the node opened as the
   * leader.
   */
  private void openAsLeader(Message message) {
    if (steps.leads) {
      steps.requireNoCheckpoint(message);
      return;
    }
    Event pickup = pickups.first;
    if (pickup == null ? !foundNoCheckpoint : steps.events.size() > 2) {
      throw Gap.before(message, "readies a checkpoint, and no line makes it the leader");
    }
    leadFromTheStart();
  }

  /**
   * Whether the node may have opened as the leader. If it was given its checkpoint at the open, it
   * logs only that pickup and nothing about its role.
   */
  private boolean mayHaveOpenedAsLeader() {
    return pickups.mayAllBeOfTheOpen()
        && steps.events.get(1).equals(pickups.first)
        && steps.events.stream().noneMatch(Event::takesTheLead)
        && steps.events.stream()
            .flatMap(event -> event.facts.stream())
            .noneMatch(fact -> fact.kind() == HAS_NO_PART);
  }

  private void leadFromTheStart() {
    Event pickup = pickups.first;
    open.happened = pickup == null;
    (pickup == null ? open : pickup).call = Call.of(Op.OPEN_LEADER);
    steps.leads = true;
    steps.events.forEach(event -> event.byLeader = true);
  }

  void fail(GuardMessage failure, Message message) {
    Event event = failed(failure.op, message);
    event.place = message.place();
    event.decision = failure.decision();
    event.happened = true;
    event.facts.clear();
  }

  private Event failed(@Nullable Op op, Message message) {
    Matcher publish = PUBLISH.matcher(message.text());
    if (op == Op.PUBLISH && publish.find()) {
      return publish(
          message, publish.group(1), MessagePattern.number(message.place(), publish.group(2)));
    } else if (op == Op.STEP_UP || op == Op.STEP_DOWN) {
      return role(message);
    } else if (op == Op.PICKUP || op == Op.PICKUP_STRICT) {
      Event pickup = pickups.merging(message);
      pickup.call = Call.of(op);
      return pickup;
    } else if (op == Op.CHECKPOINT_FINISH) {
      return steps.finishing(message);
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

  private void requireLead(Message message, String action) {
    if (!steps.leads && mayHaveOpenedAsLeader()) {
      leadFromTheStart();
    } else if (!steps.leads) {
      // Only verbose level 2 shows that a node opens as the leader.
      throw Gap.before(message, action + ", and no line makes it the leader", NodeLog::showsDetail);
    }
  }

  private void requireNoRoleChange(Message message) {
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
