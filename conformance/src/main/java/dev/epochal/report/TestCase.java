package dev.epochal.report;

import dev.epochal.report.Judgement.Standing;

/**
 * One result for a CI dashboard.
 *
 * @param group the name under which the dashboard groups it
 * @param name a name that stays the same from run to run, so that the dashboard can track it
 */
public record TestCase(
    String group, String name, Standing standing, String message, String details) {
  public static TestCase passed(String group, String name) {
    return new TestCase(group, name, Standing.GOOD, "", "");
  }

  public static TestCase skipped(String group, String name, String reason) {
    return new TestCase(group, name, Standing.OPEN, reason, "");
  }

  public static TestCase failed(String group, String name, Story story) {
    String gist = story.explanation().stream().findFirst().orElse(name);
    return new TestCase(group, name, Standing.BAD, gist, TextRenderer.render(story));
  }
}
