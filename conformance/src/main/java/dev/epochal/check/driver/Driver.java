package dev.epochal.check.driver;

import static dev.epochal.check.driver.JsonLines.shown;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.check.verify.ScenarioCheck;
import dev.epochal.engine.Outcome;
import dev.epochal.engines.Lockstep;
import dev.epochal.history.Move;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.support.BadInput;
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
public final class Driver implements ScenarioCheck.Subject, AutoCloseable {
  /** How long a reply may take, unless the user says otherwise. */
  public static final int USUAL_SECONDS = 30;

  private static final int CALLS_SHOWN = 20;

  private final String command;
  private final Channel channel;
  private final List<Move> sinceReset = new ArrayList<>();
  private final Abilities abilities;

  /** Runs a shell command, and asks it what it can do. */
  public Driver(String command, Duration patience) {
    if (command.isBlank()) {
      throw new BadInput("the driver's command is empty");
    }
    this.command = command;
    channel = new Channel(command, patience);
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
  public Lockstep reset() {
    sinceReset.clear();
    ask(
        Requests.named(Requests.RESET),
        reply -> {
          if (Reading.outcome(reply) != Outcome.Kind.OK) {
            throw new Malformed("the outcome of a reset must be ok");
          }
          return reply;
        });
    IdPairs ids = new IdPairs();
    return Lockstep.by(
        (move, observed) -> {
          Reading engine =
              ask(Requests.of(ids.translated(move)), reply -> new Reading(reply, abilities));
          sinceReset.add(move);
          return ids.differences(move.node(), new Reading(Replies.of(observed), abilities), engine);
        });
  }

  @Override
  public void close() {
    channel.close();
  }

  /** The option that runs this driver again. */
  String option() {
    return "--driver " + Words.shell(command);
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
    lines.add("command: " + shown(command));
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
