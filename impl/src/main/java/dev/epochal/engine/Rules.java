package dev.epochal.engine;

/**
 * Every guard, effect and decision of the protocol, with one parent interface for each concern. The
 * defaults are the rule set {@code current}. A <em>twin</em> overrides a few:
 *
 * <pre>{@code
 * new Rules() {
 *   public Guards dropGuards(State state, String table) {
 *     return Rules.super.dropGuards(state, table).without("unsaved-rows");
 *   }
 * };
 * }</pre>
 *
 * <p>Only an effect may change the state, and it runs only once its guards have passed. Rules keep
 * no state of their own, since all copies of a {@link Core} share them.
 */
public interface Rules
    extends LockRules,
        TableRules,
        PublishRules,
        SetRules,
        BeginRules,
        FinishRules,
        PickupRules,
        RoleRules,
        HandleRules,
        FailureRules {
  /** The protocol as it stands. */
  Rules CURRENT = new Rules() {};

  /**
   * What a refused call changes, which today is nothing. It is not run after a panic, or for a
   * blocked call.
   */
  default void refusalEffect(State state, Call call, Outcome refusal) {}
}
