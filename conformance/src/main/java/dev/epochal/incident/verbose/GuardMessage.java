package dev.epochal.incident.verbose;

import static dev.epochal.engine.Op.CHECKPOINT_BEGIN;
import static dev.epochal.engine.Op.CHECKPOINT_FINISH;
import static dev.epochal.engine.Op.PICKUP;
import static dev.epochal.engine.Op.PICKUP_STRICT;
import static dev.epochal.engine.Op.PUBLISH;
import static dev.epochal.engine.Op.STEP_DOWN;
import static dev.epochal.engine.Op.STEP_UP;

import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome.Kind;
import dev.epochal.history.Decision;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The error message by which WiredTiger reports that a guard fired.
 *
 * @param op the call to replay, or null if the log lacks the arguments or the rows that a replay
 *     needs
 */
public record GuardMessage(Decision decision, @Nullable Op op, Pattern words) {
  private static final String NUMBER = "\\(\\d+, \\d+\\)";

  static final List<GuardMessage> ALL =
      List.of(
          refusal(
              "reserved-epoch",
              null,
              "illegal schema epoch '0+': zero not|publish with a zero schema epoch"),
          refusal("reserved-value", null, "illegal (stable|step down) [a-z ]+ '0+': zero not"),
          panic("publish-in-legacy-mode", null, "Publish requires the stable disaggregated"),
          refusal("not-above-stable", null, "publish with a schema epoch that is older"),
          refusal("nothing-to-publish", null, "No pending schema operations to publish"),
          panic("created-before-epochs", null, "to be created after the stable disaggregated"),
          panic("published-in-the-future", PUBLISH, "operations at future schema epoch"),
          refusal(
              "window-op-below-boundary",
              PUBLISH,
              "publish .{0,300} or below the step down boundary"),
          refusal("earlier-op-above-boundary", PUBLISH, "above the step down boundary"),
          refusal("not-above-checkpoint", PUBLISH, "at or below the last checkpoint schema epoch"),
          refusal("boundary-on-follower", null, "can only be set on a disaggregated leader"),
          refusal("boundary-already-set", null, "step down timestamp is already set"),
          refusal("boundary-epoch-alone", null, "epoch requires the step down timestamp"),
          refusal("boundary-epoch-in-legacy-mode", null, "requires schema epochs to be in use"),
          refusal("stable-moves-back", null, "must not be older than current stable"),
          refusal("stable-below-checkpoint", null, "recorded in the last checkpoint"),
          refusal("boundary-in-the-past", null, "step down timestamp " + NUMBER + " must not be"),
          refusal("stable-past-boundary", null, "advance past the step down timestamp"),
          refusal(
              "boundary-below-stable-epoch", null, "not be older than the stable disaggregated"),
          refusal("stable-epoch-past-boundary", null, "advance past the step down disaggregated"),
          refusal("commit-not-above-stable", null, "must be after the stable timestamp"),
          refusal("commit-not-above-boundary", null, "must be after the step down timestamp"),
          refusal(
              "commit-not-above-checkpoint",
              null,
              "commit timestamp " + NUMBER + " must be after the last checkpoint timestamp"),
          of(new Decision(Kind.ENOENT, "no-stable-part"), null, "not found when dropping"),
          of(
              new Decision(Kind.EBUSY, "failed-midway"),
              null,
              "Failed to pick up .{0,2000}(: ret=16\\b|resource busy)"),
          refusal("no-stable-timestamp", null, "Precise checkpoint requires a stable timestamp"),
          panic("checkpoint-failed", null, "Disaggregated storage checkpoint failed"),
          panic("stable-rows-unpublished", null, "stable data checkpointed for unpublished table"),
          panic("checkpoint-epoch-regresses", CHECKPOINT_BEGIN, "written by the last checkpoint"),
          panic(
              "dropped-and-recreated",
              CHECKPOINT_FINISH,
              "and recreated, above the checkpoint|refers to a dropped and recreated table"),
          panic(
              "unbuilt-table-owed",
              CHECKPOINT_FINISH,
              "was published with CREATE at epoch|API violation: See above for details"),
          refusal("older-checkpoint", null, "pick up an older checkpoint"),
          panic("stable-id-mismatch", PICKUP, "metadata mismatch.{0,300}\"id\""),
          panic("duplicate-id", null, "pickup would leave btree ID"),
          panic("unexplained-local-table", PICKUP_STRICT, "present in the local metadata but not"),
          panic(
              "unexplained-shared-table", PICKUP_STRICT, "present in the shared metadata but not"),
          // The wording of this assertion was not found in WiredTiger's source, so it is matched by
          // its function and its subject.
          panic(
              "drop-inside-step-up",
              null,
              "__wt_schema_drop\\b.{0,120}assertion failed.{0,300}step.up"),
          panic("epochless-checkpoint", PICKUP, "metadata(\\.|->)schema_epoch != "),
          panic("stale-entry", STEP_UP, "entry->schema_epoch > (?!step_down)"),
          panic(
              "stable-ts-off-boundary",
              STEP_DOWN,
              "stable timestamp " + NUMBER + " does not match"),
          panic("stable-epoch-off-boundary", STEP_DOWN, "not match the step down disaggregated"),
          panic("built-create-left-behind", STEP_DOWN, "constituent still queued at step-down"),
          panic(
              "window-create-claimed", STEP_DOWN, "with no stable constituent published at epoch"),
          panic("window-create-was-built", STEP_DOWN, "has a stable constituent in the local"),
          panic(
              "no-final-checkpoint",
              STEP_DOWN,
              "checkpoint timestamp " + NUMBER + " does not match"));

  /**
   * Finds the guard that a message reports. The text may have been pasted with JSON escapes, or
   * wrapped. If it has several messages the first one counts, because a cause is logged before its
   * effects.
   */
  public static Optional<GuardMessage> in(String message) {
    String text = StringUtils.normalizeSpace(message.replace("\\\"", "\""));
    return ALL.stream()
        .filter(failure -> failure.startIn(text) >= 0)
        .min(Comparator.comparingInt(failure -> failure.startIn(text)));
  }

  private int startIn(String text) {
    Matcher matcher = words.matcher(text);
    return matcher.find() ? matcher.start() : -1;
  }

  private static GuardMessage refusal(String guard, @Nullable Op op, String words) {
    return of(new Decision(Kind.EINVAL, guard), op, words);
  }

  private static GuardMessage panic(String guard, @Nullable Op op, String words) {
    return of(new Decision(Kind.PANIC, guard), op, words);
  }

  private static GuardMessage of(Decision decision, @Nullable Op op, String words) {
    return new GuardMessage(decision, op, Pattern.compile(words, Pattern.CASE_INSENSITIVE));
  }
}
