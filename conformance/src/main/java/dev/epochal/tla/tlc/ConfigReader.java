package dev.epochal.tla.tlc;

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

  /**
   * The keywords that a scope may not use. A constraint or a symmetry hides transitions from the
   * harness and can make liveness pass, and an invariant ends the search at the first violation.
   */
  private static final String REFUSED = "(ACTION_)?CONSTRAINTS?|SYMMETRY|INVARIANTS?";

  @Override
  public synchronized Configuration read(String origin, String text) {
    List<Token> tokens = tokens(origin, text);
    for (Token token : tokens) {
      if (token.image.matches(REFUSED)) {
        throw BadInput.at(
            origin,
            token.beginLine,
            "a scope takes no " + token.image + ": bound the client's choices instead");
      } else if (token.image.equals("(") || token.image.equals("[")) {
        throw BadInput.at(
            origin,
            token.beginLine,
            "write Name = value or Name <- Other, with no arguments and no [Module]");
      } else if (token.kind == TLAplusParserConstants.NUMBER_LITERAL
          && NumberUtils.toInt(token.image, -1) < 0) {
        throw BadInput.at(
            origin, token.beginLine, token.image + " is too large, or not in decimal");
      }
    }
    ModelConfig config = parsed(origin, text);
    Map<String, Constant> constants = new LinkedHashMap<>();
    for (Object line : items(config.getConstants())) {
      List<?> nameAndValue = items((Vect<?>) line);
      String name = nameAndValue.get(0).toString();
      if (constants.put(name, constant(nameAndValue.get(1))) != null) {
        List<Token> uses = tokens.stream().filter(token -> token.image.equals(name)).toList();
        throw BadInput.at(origin, uses.get(uses.size() - 1).beginLine, name + " is given twice");
      }
    }
    List<String> substitutions = new ArrayList<>();
    config.getOverrides().forEach((name, other) -> substitutions.add(name + " <- " + other));
    return new Configuration(sections(config), constants, substitutions.stream().sorted().toList());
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

  /** A set is copied member by member, because its toString would change their order. */
  private static Constant constant(Object value) {
    if (value instanceof SetEnumValue set) {
      return new Constant("", Stream.of(set.elems.toArray()).map(ConfigReader::constant).toList());
    }
    return value instanceof StringValue string
        ? Constant.of(string.val.toString())
        : new Constant(value.toString(), List.of());
  }

  private static List<?> items(Vect<?> vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::elementAt).toList();
  }
}
