package dev.epochal.engine;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.Validate;

/**
 * A call's guards, in the order in which they are tested. Each edit returns a new list, and rejects
 * a name that is not in this one, so that a misspelt twin cannot pass for the current rules.
 */
public final class Guards {
  private final List<Guard> guards;

  private Guards(List<Guard> guards) {
    this.guards = guards;
  }

  /** These guards, in this order. */
  public static Guards of(Guard... guards) {
    return new Guards(List.of(guards));
  }

  /** These guards without the named one. */
  public Guards without(String name) {
    List<Guard> rest = new ArrayList<>(guards);
    rest.remove(indexOf(name));
    return new Guards(rest);
  }

  /** These guards, with another just before the named one. */
  public Guards before(String name, Guard guard) {
    return insert(indexOf(name), guard);
  }

  /** These guards, with another just after the named one. */
  public Guards after(String name, Guard guard) {
    return insert(indexOf(name) + 1, guard);
  }

  /** These guards, with another at the end. */
  public Guards then(Guard guard) {
    return insert(guards.size(), guard);
  }

  /** The outcome of the first guard that fires, or {@link Outcome#OK}. */
  public Outcome outcome() {
    for (Guard guard : guards) {
      if (!guard.outcome().isOk()) {
        return guard.outcome();
      }
    }
    return Outcome.OK;
  }

  private Guards insert(int index, Guard guard) {
    List<Guard> more = new ArrayList<>(guards);
    more.add(index, guard);
    return new Guards(more);
  }

  private int indexOf(String name) {
    List<String> names = guards.stream().map(Guard::name).toList();
    Validate.isTrue(names.contains(name), "No guard is named %s among %s", name, names);
    return names.indexOf(name);
  }
}
