package dev.epochal.driver;

import static dev.epochal.driver.JsonLines.shown;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engines.Lockstep;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.run.EngineUnderTest;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An engine in another process. If it hangs, dies or prints rubbish, there is no verdict. */
public final class Driver implements EngineUnderTest, AutoCloseable {
  /** How long a reply may take, unless the user says otherwise. */
  public static final int USUAL_SECONDS = 30;

  private static final int CALLS_SHOWN = 20;

  private final Launch launch;
  private final KnownDifferences known;
  private final Channel channel;
  private final List<Move> sinceReset = new ArrayList<>();
  private final Abilities abilities;
  private @Nullable MismatchCause mismatchCause;

  /** Runs a shell command, which is expected to differ in nothing. */
  public Driver(String command, Duration patience) {
    this(Launch.of(command), KnownDifferences.NONE, patience);
  }

  /** Starts a driver, and asks it what it can do. */
  public Driver(Launch launch, KnownDifferences known, Duration patience) {
    this.launch = launch;
    this.known = known;
    channel = new Channel(launch, patience);
    try {
      abilities =
          ask(Requests.named(Requests.HELLO).put("protocol", Requests.PROTOCOL), Abilities::read);
    } catch (RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  @Override
  public String ranOn() {
    return "on the spec and the driver";
  }

  @Override
  public Optional<String> lackFor(Move move) {
    return abilities.lackFor(move);
  }

  @Override
  public List<String> gaps() {
    return abilities.gaps();
  }

  @Override
  public Optional<MismatchCause> mismatchCause() {
    return Optional.ofNullable(mismatchCause);
  }

  @Override
  public Lockstep reset() {
    mismatchCause = null;
    sinceReset.clear();
    ask(
        Requests.named(Requests.RESET),
        reply -> {
          if (!Reading.outcome(reply).equals("ok")) {
            throw new Malformed("the outcome of a reset must be ok");
          }
          return reply;
        });
    IdPairs ids = new IdPairs();
    return Lockstep.by(
        (move, observed) -> {
          Reading engine =
              ask(Requests.of(ids.translated(move)), reply -> new Reading(reply, abilities));
          List<Fields.Difference> differences =
              ids.differences(move.node(), new Reading(Replies.of(observed), abilities), engine);
          if (!differences.isEmpty()) {
            mismatchCause = explained(Cause.of(move, observed, differences));
          }
          sinceReset.add(move);
          return differences;
        });
  }

  @Override
  public void close() {
    channel.close();
  }

  /** The option that runs this driver again. */
  String option() {
    return launch.option();
  }

  private MismatchCause explained(String cause) {
    return known
        .find(cause, sinceReset)
        .map(entry -> new MismatchCause(entry.heading(), entry.reason()))
        .orElse(new MismatchCause(cause, ""));
  }

  private <T> T ask(JsonNode request, Function<JsonNode, T> read) {
    String asked = JsonLines.print(request);
    String line = null;
    try {
      line = channel.exchange(asked);
      JsonNode reply = JsonLines.parse(line);
      if (!JsonLines.isNothing(reply.path("error"))) {
        throw failure("reported an error", asked, line);
      }
      return read.apply(reply);
    } catch (IOException e) {
      throw failure(String.valueOf(e.getMessage()), asked, line);
    } catch (Malformed e) {
      throw failure("broke the protocol: " + e.getMessage(), asked, line);
    }
  }

  private NoVerdict failure(String what, String request, @Nullable String reply) {
    List<String> lines = new ArrayList<>(List.of("the driver " + what));
    lines.add("command: " + shown(launch.command()));
    int hidden = Math.max(0, sinceReset.size() - CALLS_SHOWN);
    if (hidden > 0) {
      lines.add("after:   " + Words.count(hidden, "earlier call"));
    }
    sinceReset.stream()
        .skip(hidden)
        .forEach(move -> lines.add("after:   " + shown(CallSyntax.print(move))));
    lines.add("request: " + shown(request));
    if (reply != null) {
      lines.add("reply:   " + shown(reply));
    }
    channel.complaints().forEach(complaint -> lines.add("stderr:  " + complaint));
    return new NoVerdict(String.join("\n  ", lines));
  }
}
