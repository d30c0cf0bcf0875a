package dev.epochal.driver;

import static java.util.stream.Collectors.joining;

import dev.epochal.cli.Epochal;
import dev.epochal.engines.Engine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.Lockstep;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.search.Cache;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import dev.epochal.support.Words;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What the tests of drivers, exports and the JUnit entry point share. */
public final class Drivers {
  public static final Judge JUDGE = new Judge(RuleSet.current(Spec.shipped()));

  /** A ticket's bug, which has a Java twin. */
  public static final String BUG = "step-up-by-checkpoint-epoch";

  /** A finished command line. */
  public record Ran(int status, String out, String err) {}

  private Drivers() {}

  /** The shell command for {@code epochal driver}. */
  public static String shipped(String... options) {
    return java(Epochal.class, "driver " + String.join(" ", options));
  }

  public static String java(Class<?> main, String arguments) {
    return String.join(
        " ",
        Words.shell(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp",
        Words.shell(System.getProperty("java.class.path")),
        main.getName(),
        arguments);
  }

  /** A driver that prints these lines whatever it is asked, and reads until its input ends. */
  public static String saying(String... lines) {
    return "printf '%s\\n' "
        + Stream.of(lines).map(Words::shell).collect(joining(" "))
        + "; cat >/dev/null";
  }

  public static Ran epochal(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Epochal.run(new PrintWriter(out), new PrintWriter(err), arguments);
    return new Ran(status, out.toString(), err.toString());
  }

  /** Compares an engine as a driver that shows every field, but with no process between. */
  public static Lockstep inProcess(Engine engine) {
    Capabilities all = new Capabilities(Capabilities.CALLS, Capabilities.FIELDS);
    IdMapping ids = new IdMapping();
    AtomicInteger lastId = new AtomicInteger();
    return Lockstep.by(
        (move, spec) ->
            ids.differences(
                move.node(),
                new ReplyFields(DriverMessages.reply(spec), all),
                new ReplyFields(
                    DriverMessages.reply(
                        engine.apply(ids.translated(move), lastId.incrementAndGet())),
                    all)));
  }

  static Explorer.Result explored(String scope) {
    return new Explorer(Cache.in(Cache.usualFolder()), Explorer.Limits.QUICK, Progress.SILENT)
        .cachedOrSearch(JUDGE.rules(), JUDGE.rules().spec().scope(scope), null);
  }
}
