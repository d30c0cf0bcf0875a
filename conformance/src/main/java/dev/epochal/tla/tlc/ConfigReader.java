package dev.epochal.tla.tlc;

import static java.util.stream.Collectors.joining;

import dev.epochal.support.BadInput;
import dev.epochal.support.Scratch;
import dev.epochal.tla.Configuration;
import dev.epochal.tla.Configuration.Constant;
import dev.epochal.tla.Model;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import tla2sany.parser.SimpleCharStream;
import tla2sany.parser.TLAplusParserConstants;
import tla2sany.parser.TLAplusParserTokenManager;
import tla2sany.parser.Token;
import tla2sany.parser.TokenMgrError;
import tlc2.tool.ConfigFileException;
import tlc2.tool.impl.ModelConfig;
import tlc2.util.Vect;
import tlc2.value.impl.SetEnumValue;
import tlc2.value.impl.StringValue;

/** Parses a configuration with TLC's ModelConfig, and copies the result into plain data. */
public final class ConfigReader implements Configuration.Reader {
  private static final String FILE = Model.ROOT + ".cfg";

  @Override
  public synchronized Configuration read(
      String origin, String text, Set<String> refused, UnaryOperator<String> why) {
    List<Token> tokens = tokens(origin, text);
    for (Token token : tokens) {
      if (refused.contains(token.image)) {
        throw BadInput.at(origin, token.beginLine, why.apply(token.image));
      } else if (token.kind == TLAplusParserConstants.NUMBER_LITERAL
          && NumberUtils.toInt(token.image, -1) < 0) {
        throw BadInput.at(
            origin, token.beginLine, token.image + " is too large, or not in decimal");
      }
    }
    ModelConfig config = parsed(origin, text);
    Map<String, Constant> constants = new LinkedHashMap<>();
    for (List<?> line : lines(config.getConstants())) {
      if (constants.put(left(line), constant(line.get(line.size() - 1))) != null) {
        Token again =
            tokens.stream()
                .filter(token -> token.image.equals(line.get(0)))
                .reduce((a, b) -> b)
                .orElse(tokens.get(0));
        throw BadInput.at(origin, again.beginLine, left(line) + " is given twice");
      }
    }
    return new Configuration(sections(config), constants, substitutions(config));
  }

  /**
   * Splits the text into tokens, and refuses what cannot be split. ModelConfig would silently take
   * that for the end of the file.
   */
  private static List<Token> tokens(String origin, String text) {
    SimpleCharStream stream = new SimpleCharStream(new StringReader(text + "\n"), 1, 1);
    TLAplusParserTokenManager lexer =
        new TLAplusParserTokenManager(stream, TLAplusParserConstants.SPEC);
    try {
      return Stream.generate(lexer::getNextToken)
          .takeWhile(token -> token.kind != TLAplusParserConstants.EOF)
          .toList();
    } catch (TokenMgrError e) {
      throw BadInput.at(
          origin,
          stream.getBeginLine(),
          "TLC cannot read on from here. Is a comment or a string left open?");
    }
  }

  private static ModelConfig parsed(String origin, String text) {
    try (Scratch scratch = Scratch.open()) {
      scratch.write(Map.of(FILE, text + "\n"));
      ModelConfig config = new ModelConfig(FILE, new FolderResolver(scratch.folder()));
      config.parse();
      return config;
    } catch (ConfigFileException e) {
      String output = StringUtils.normalizeSpace(String.valueOf(e.getMessage()));
      String line =
          StringUtils.substringBefore(StringUtils.substringAfter(output, "at line "), " ");
      throw BadInput.at(origin, NumberUtils.toInt(line, 1), output);
    }
  }

  private static Map<String, List<String>> sections(ModelConfig config) {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    sections.put("SPECIFICATION", List.of(config.getSpec()));
    sections.put("INIT", List.of(config.getInit()));
    sections.put("NEXT", List.of(config.getNext()));
    sections.put("PROPERTY", items(config.getProperties()).stream().map(Object::toString).toList());
    sections.put("VIEW", List.of(config.getView()));
    sections.put("CHECK_DEADLOCK", List.of(config.getCheckDeadlock() ? "TRUE" : "FALSE"));
    sections.values().removeIf(names -> names.stream().allMatch(String::isEmpty));
    return sections;
  }

  private static List<String> substitutions(ModelConfig config) {
    List<String> all = new ArrayList<>();
    config.getOverrides().forEach((name, other) -> all.add(name + " <- " + other));
    ((Map<?, ?>) config.getModOverrides())
        .forEach(
            (module, names) ->
                ((Map<?, ?>) names)
                    .forEach((name, other) -> all.add(name + " <-[" + module + "] " + other)));
    ((Map<?, ?>) config.getModConstants())
        .forEach(
            (module, lines) ->
                lines((Vect<?>) lines)
                    .forEach(
                        line ->
                            all.add(
                                left(line)
                                    + " =["
                                    + module
                                    + "] "
                                    + constant(line.get(line.size() - 1)))));
    return all.stream().sorted().toList();
  }

  /** Writes the left side of a constant's line, which has a name, any arguments and a value. */
  private static String left(List<?> line) {
    return line.get(0)
        + (line.size() == 2
            ? ""
            : line.subList(1, line.size() - 1).stream()
                .map(value -> constant(value).toString())
                .collect(joining(", ", "(", ")")));
  }

  /** A set is copied member by member, because its toString would change their order. */
  private static Constant constant(Object value) {
    if (value instanceof SetEnumValue set) {
      return new Constant("", Stream.of(set.elems.toArray()).map(ConfigReader::constant).toList());
    }
    return value instanceof StringValue string
        ? Constant.of(string.val.toString())
        : new Constant(value.toString(), List.of());
  }

  private static List<List<?>> lines(Vect<?> lines) {
    return items(lines).stream().<List<?>>map(line -> items((Vect<?>) line)).toList();
  }

  private static List<?> items(Vect<?> vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::elementAt).toList();
  }
}
