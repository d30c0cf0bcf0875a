package dev.epochal.tla.tlc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.epochal.tla.Definition;
import dev.epochal.tla.TlcFailure;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tla2sany.drivers.FrontEndException;
import tla2sany.drivers.SANY;
import tla2sany.modanalyzer.SpecObj;
import tla2sany.semantic.ModuleNode;
import util.ToolIO;

/** Runs SANY, the parser of TLC, and turns its errors into a failure with a place and a cause. */
final class Parser {
  private static final Pattern SYNTAX_PLACE = Pattern.compile("line (\\d+), col(?:umn)? (\\d+)");
  private static final Pattern PARSING = Pattern.compile("Parsing file .*?(\\w+)\\.tla");

  /** Matches the lines of SANY's output that say what a syntax error is. */
  private static final String CAUSE =
      "(Encountered|Was expecting|Lexical|Ill-|Item at|Cannot find| *Precedence|.*ircular).*";

  private Parser() {}

  static Map<String, List<Definition>> parse(
      Path folder, String root, ByteArrayOutputStream output) {
    SpecObj spec = new SpecObj(root, new FolderResolver(folder));
    try {
      SANY.frontEndMain(spec, root, ToolIO.out);
    } catch (FrontEndException | StackOverflowError e) {
      throw new TlcFailure("the parser failed: " + e, output.toString(UTF_8));
    }
    requireParsed(spec, output.toString(UTF_8));
    Map<String, List<Definition>> modules = new LinkedHashMap<>();
    for (ModuleNode module : spec.getExternalModuleTable().getModuleNodes()) {
      modules.put(module.getName().toString(), TreeCopier.definitions(module));
    }
    return modules;
  }

  private static void requireParsed(SpecObj spec, String output) {
    if (spec.initErrors.isFailure() || spec.parseErrors.isFailure()) {
      // SANY names no module for a syntax error, but it is the last one that SANY opened.
      String module =
          PARSING.matcher(output).results().reduce((a, b) -> b).map(m -> m.group(1)).orElse("");
      String cause =
          output
              .lines()
              .filter(line -> line.matches(CAUSE))
              .limit(2)
              .map(String::strip)
              .collect(joining("; "));
      Matcher at = SYNTAX_PLACE.matcher(output);
      String place =
          at.find() ? "line %s, col %s".formatted(at.group(1), at.group(2)) : "line 1, col 1";
      throw new TlcFailure(
          "syntax error. " + cause, place + " to " + place + " of module " + module);
    }
    // Warnings count as errors, because SANY only warns of a definition that clashes with an
    // inherited one, and then ignores it.
    List<String> errors = new ArrayList<>(List.of(spec.semanticErrors.getErrors()));
    errors.addAll(List.of(spec.semanticErrors.getAborts()));
    errors.addAll(List.of(spec.semanticErrors.getWarnings()));
    if (!errors.isEmpty()) {
      String first = errors.get(0);
      throw new TlcFailure(
          StringUtils.normalizeSpace(first.substring(first.indexOf('\n') + 1)),
          first.lines().findFirst().orElse(""));
    }
  }
}
