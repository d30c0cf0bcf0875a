package dev.epochal.model.tlc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.model.tlc.Definition;
import dev.epochal.model.tlc.Evaluator;
import dev.epochal.model.tlc.Model;
import dev.epochal.model.tlc.Search;
import dev.epochal.model.tlc.Tlc;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.Validate;
import util.ToolIO;

/** {@link Tlc} on the real thing. */
public final class Adapter implements Tlc {
  private final ByteArrayOutputStream said = new ByteArrayOutputStream();
  private boolean used;

  @Override
  public Map<String, List<Definition>> parse(Path folder, String module) {
    useOnce();
    return Parser.parse(folder, module, said);
  }

  @Override
  public Evaluator evaluator(Model model) {
    useOnce();
    // A review has several at once.
    return new Operators(model, said, Operators.A_THIRD_OF_THE_HEAP / 6);
  }

  @Override
  public <S> Search.End search(Model model, Search<S> search) {
    useOnce();
    return new Checker<>(model, new Operators(model, said, Operators.A_THIRD_OF_THE_HEAP), search)
        .run();
  }

  private void useOnce() {
    Validate.validState(!used, "a second use of one TLC can miss violations");
    used = true;
    ToolIO.out = new PrintStream(said, true, UTF_8);
    ToolIO.err = ToolIO.out;
  }
}
