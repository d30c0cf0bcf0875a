package dev.epochal.tlc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.epochal.tlc.Outline;
import dev.epochal.tlc.Outline.Definition;
import dev.epochal.tlc.Outline.Term;
import dev.epochal.tlc.TlcFailure;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tla2sany.drivers.FrontEndException;
import tla2sany.drivers.SANY;
import tla2sany.modanalyzer.SpecObj;
import tla2sany.semantic.ExprNode;
import tla2sany.semantic.FormalParamNode;
import tla2sany.semantic.LetInNode;
import tla2sany.semantic.ModuleNode;
import tla2sany.semantic.NumeralNode;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.OpArgNode;
import tla2sany.semantic.OpDefNode;
import tla2sany.semantic.SemanticNode;
import tla2sany.semantic.StringNode;
import tla2sany.semantic.SymbolNode;
import tla2sany.st.Location;
import util.ToolIO;

/** Runs SANY, and copies what it found into plain data. */
final class Parser {
  private static final Pattern SYNTAX_PLACE = Pattern.compile("line (\\d+), col(?:umn)? (\\d+)");
  private static final Pattern PARSING = Pattern.compile("Parsing file .*?(\\w+)\\.tla");

  private final List<Term> uses = new ArrayList<>();
  private final Map<SymbolNode, Term> bindings = new HashMap<>();

  private Parser() {}

  static Map<String, Outline> outlines(Path folder, String root, ByteArrayOutputStream said) {
    SpecObj spec = new SpecObj(root, new Folder(folder));
    try {
      SANY.frontEndMain(spec, root, ToolIO.out);
    } catch (FrontEndException | StackOverflowError e) {
      throw new TlcFailure("the parser failed: " + e, said.toString(UTF_8));
    }
    requireParsed(spec, said.toString(UTF_8));
    Map<String, Outline> outlines = new LinkedHashMap<>();
    for (ModuleNode module : spec.getExternalModuleTable().getModuleNodes()) {
      outlines.put(module.getName().toString(), new Parser().outline(module));
    }
    return outlines;
  }

  private static void requireParsed(SpecObj spec, String said) {
    if (spec.initErrors.isFailure() || spec.parseErrors.isFailure()) {
      // A syntax error names no module: it is in the last one that the parser opened.
      String module =
          PARSING.matcher(said).results().reduce((a, b) -> b).map(m -> m.group(1)).orElse("");
      String cause =
          said.lines()
              .filter(
                  line ->
                      line.matches(
                          "(Encountered|Was expecting|Lexical|Ill-|Item at|Cannot find| *Precedence|.*ircular).*"))
              .limit(2)
              .map(String::strip)
              .collect(joining("; "));
      Matcher at = SYNTAX_PLACE.matcher(said);
      String place =
          at.find() ? "line %s, col %s".formatted(at.group(1), at.group(2)) : "line 1, col 1";
      throw new TlcFailure(
          "syntax error. " + cause, place + " to " + place + " of module " + module);
    }
    // A definition that clashes with an inherited one is only a warning, and is then ignored.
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

  private Outline outline(ModuleNode module) {
    List<Definition> definitions = new ArrayList<>();
    for (OpDefNode definition : module.getOpDefs()) {
      Location body = definition.getBody().getLocation();
      Location place = definition.getLocation();
      if (body.source().equals(module.getName().toString())
          && !definition.getName().toString().contains("!")) {
        definitions.add(
            new Definition(
                definition.getName().toString(),
                definition.getArity(),
                definition.isLocal(),
                place.beginLine()));
        term(definition.getBody());
      }
    }
    definitions.sort(Comparator.comparing(Definition::line));
    return new Outline(definitions, uses);
  }

  private Term term(SemanticNode node) {
    int line = node.getLocation().beginLine();
    int column = node.getLocation().beginColumn();
    if (node instanceof StringNode string) {
      return new Term("\"", string.getRep().toString(), List.of(), null, line, column);
    } else if (node instanceof NumeralNode number) {
      return new Term("#", number.toString(), List.of(), null, line, column);
    } else if (node instanceof LetInNode let) {
      for (OpDefNode local : let.getLets()) {
        bindings.put(local, term(local.getBody()));
      }
      return term(let.getBody());
    } else if (node instanceof OpArgNode argument
        && argument.getOp() instanceof OpDefNode lambda
        && lambda.getName().equals("LAMBDA")) {
      return term(lambda.getBody());
    } else if (node instanceof OpApplNode application) {
      return application(application, line, column);
    }
    return new Term("@", "", List.of(), null, line, column);
  }

  private Term application(OpApplNode node, int line, int column) {
    ExprNode[] ranges = node.getBdedQuantBounds();
    for (int i = 0; ranges != null && i < ranges.length; i++) {
      Term range = term(ranges[i]);
      for (FormalParamNode name : node.getBdedQuantSymbolLists()[i]) {
        bindings.put(name, range);
      }
    }
    List<Term> operands =
        Stream.of(node.getArgs()).filter(Objects::nonNull).map(this::term).toList();
    Term term =
        new Term(
            node.getOperator().getName().toString(),
            "",
            operands,
            bindings.get(node.getOperator()),
            line,
            column);
    uses.add(term);
    return term;
  }
}
