package dev.epochal.driver;

import static dev.epochal.driver.DriverMessages.message;
import static dev.epochal.driver.JsonValues.shown;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engines.Lockstep;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.run.EngineUnderTest;
import dev.epochal.support.JsonLines;
import dev.epochal.support.MalformedLine;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An engine in another process. There is no verdict if it hangs, dies or breaks the protocol. */
public final class Driver implements EngineUnderTest, AutoCloseable {
  /** How long a reply may take, unless the user says otherwise. */
  public static final int USUAL_SECONDS = 30;

  private static final int CALLS_SHOWN = 20;

  private final Launch launch;
  private final KnownDifferences known;
  private final DriverProcess channel;
  private final List<Move> sinceReset = new ArrayList<>();
  private final Capabilities capabilities;
  private @Nullable Diagnosis diagnosis;

  /** Starts a driver from a shell command, with no known differences. */
  public Driver(String command, Duration timeout) {
    this(Launch.of(command), KnownDifferences.NONE, timeout);
  }

  /** Starts a driver, and asks it what it can do. */
  public Driver(Launch launch, KnownDifferences known, Duration timeout) {
    this.launch = launch;
    this.known = known;
    channel = new DriverProcess(launch, timeout);
    try {
      JsonNode hello = message("op", DriverMessages.HELLO).put("protocol", DriverMessages.PROTOCOL);
      capabilities = ask(hello, Capabilities::read);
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
    return capabilities.lackFor(move);
  }

  @Override
  public List<String> gaps() {
    return capabilities.gaps();
  }

  @Override
  public Optional<Diagnosis> diagnosis() {
    return Optional.ofNullable(diagnosis);
  }

  @Override
  public Lockstep reset() {
    diagnosis = null;
    sinceReset.clear();
    ask(message("op", DriverMessages.RESET), Driver::requireOk);
    IdMapping ids = new IdMapping();
    return Lockstep.by((move, spec) -> compare(move, spec, ids));
  }

  @Override
  public void close() {
    channel.close();
  }

  /** The option that starts this driver, for the command that replays a mismatch. */
  String option() {
    return launch.option();
  }

  private static JsonNode requireOk(JsonNode reply) {
    if (!ReplyFields.outcome(reply).equals("ok")) {
      throw new MalformedLine("the outcome of a reset must be ok");
    }
    return reply;
  }

  private List<Fields.Difference> compare(Move move, Observation spec, IdMapping ids) {
    JsonNode request = DriverMessages.request(ids.translated(move));
    ReplyFields actual = ask(request, reply -> new ReplyFields(reply, capabilities));
    ReplyFields expected = new ReplyFields(DriverMessages.reply(spec), capabilities);
    List<Fields.Difference> differences = ids.differences(move.node(), expected, actual);
    if (!differences.isEmpty()) {
      diagnosis = known.diagnose(Mismatches.cause(move, spec, differences), sinceReset);
    }
    sinceReset.add(move);
    return differences;
  }

  private <T> T ask(JsonNode request, Function<JsonNode, T> read) {
    String asked = JsonLines.print(request);
    String line = null;
    try {
      line = channel.exchange(asked);
      JsonNode reply = JsonLines.parse(line);
      if (!JsonValues.isNothing(reply.path("error"))) {
        throw failure("reported an error", asked, line);
      }
      return read.apply(reply);
    } catch (IOException e) {
      throw failure(String.valueOf(e.getMessage()), asked, line);
    } catch (MalformedLine e) {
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
    channel.stderr().forEach(text -> lines.add("stderr:  " + text));
    return new NoVerdict(String.join("\n  ", lines));
  }
}
