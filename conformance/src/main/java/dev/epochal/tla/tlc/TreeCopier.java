package dev.epochal.tla.tlc;

import dev.epochal.tla.Definition;
import dev.epochal.tla.Extent;
import dev.epochal.tla.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tla2sany.parser.SyntaxTreeNode;
import tla2sany.semantic.ExprNode;
import tla2sany.semantic.FormalParamNode;
import tla2sany.semantic.LabelNode;
import tla2sany.semantic.LetInNode;
import tla2sany.semantic.ModuleNode;
import tla2sany.semantic.NumeralNode;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.OpArgNode;
import tla2sany.semantic.OpDefNode;
import tla2sany.semantic.SemanticNode;
import tla2sany.semantic.StringNode;
import tla2sany.semantic.SubstInNode;
import tla2sany.semantic.SymbolNode;
import tla2sany.st.Location;
import tla2sany.st.TreeNode;

/** Copies SANY's tree into {@link Definition}s and {@link Term}s, which are plain data. */
final class TreeCopier {
  private final Set<SymbolNode> inner = new HashSet<>();

  private TreeCopier() {}

  /** Returns the definitions that are written in the module itself, in order. */
  static List<Definition> definitions(ModuleNode module) {
    return Stream.of(module.getOpDefs())
        .filter(
            definition ->
                definition.getBody().getLocation().source().equals(module.getName().toString())
                    && !definition.getName().toString().contains("!"))
        .map(definition -> new TreeCopier().definition(definition))
        .sorted(Comparator.comparing(Definition::extent, Extent.IN_ORDER))
        .toList();
  }

  private Definition definition(OpDefNode node) {
    List<Extent> tokens = new ArrayList<>();
    addTokens(node.getTreeNode(), tokens);
    return new Definition(
        node.getName().toString(),
        node.getLocation().source(),
        names(node.getParams()),
        isLocal(node),
        term(node.getBody()),
        tokens);
  }

  /** Asks the syntax tree too, since the semantic one loses the LOCAL of a RECURSIVE operator. */
  private static boolean isLocal(OpDefNode node) {
    return node.isLocal() || (node.getTreeNode() instanceof SyntaxTreeNode text && text.local());
  }

  private Term term(SemanticNode node) {
    if (node instanceof StringNode string) {
      return leaf(Term.STRING, string.getRep().toString(), node);
    } else if (node instanceof NumeralNode number) {
      return leaf(Term.NUMBER, number.useVal() ? "" + number.val() : "" + number.bigVal(), node);
    } else if (node instanceof LetInNode let) {
      // Skip what an INSTANCE inside the LET brings in, since that belongs to another module.
      List<OpDefNode> own =
          Stream.of(let.getLets()).filter(local -> local.getSource().equals(local)).toList();
      inner.addAll(own);
      return defining(Term.LET, own, List.of(term(let.getBody())), node);
    } else if (node instanceof OpArgNode argument) {
      return argument.getOp() instanceof OpDefNode lambda && lambda.getName().equals("LAMBDA")
          ? defining(Term.LAMBDA, List.of(lambda), List.of(), node)
          : use(argument.getOp(), List.of(), List.of(), node);
    } else if (node instanceof OpApplNode application) {
      return use(
          application.getOperator(),
          Stream.of(application.getArgs()).filter(Objects::nonNull).map(this::term).toList(),
          binders(application),
          node);
    } else if (node instanceof LabelNode label) {
      return term(label.getBody());
    }
    return node instanceof SubstInNode instance
        ? term(instance.getBody())
        : leaf(Term.AT, "", node);
  }

  private Term use(
      SymbolNode symbol, List<Term> operands, List<Term.Binder> binders, SemanticNode node) {
    SymbolNode source = symbol instanceof OpDefNode defined ? defined.getSource() : symbol;
    boolean atTop =
        source instanceof OpDefNode defined && defined.getBody() != null && !inner.contains(source);
    String home = atTop ? source.getLocation().source() : "";
    return new Term(
        source.getName().toString(),
        home,
        "",
        operands,
        binders,
        List.of(),
        extent(node.getLocation()));
  }

  private List<Term.Binder> binders(OpApplNode node) {
    List<Term.Binder> binders = new ArrayList<>();
    ExprNode[] ranges = node.getBdedQuantBounds();
    for (int i = 0; ranges != null && i < ranges.length; i++) {
      binders.add(
          new Term.Binder(
              names(node.getBdedQuantSymbolLists()[i]),
              node.isBdedQuantATuple()[i],
              term(ranges[i])));
    }
    if (node.getUnbdedQuantSymbols() != null) {
      binders.add(new Term.Binder(names(node.getUnbdedQuantSymbols()), false, null));
    }
    return binders;
  }

  private Term defining(
      String operator, List<OpDefNode> own, List<Term> operands, SemanticNode node) {
    List<Definition> definitions = own.stream().map(this::definition).toList();
    return new Term(operator, "", "", operands, List.of(), definitions, extent(node.getLocation()));
  }

  private static Term leaf(String operator, String literal, SemanticNode node) {
    return new Term(
        operator, "", literal, List.of(), List.of(), List.of(), extent(node.getLocation()));
  }

  private static List<String> names(FormalParamNode[] parameters) {
    return Stream.of(parameters).map(parameter -> parameter.getName().toString()).toList();
  }

  private static void addTokens(TreeNode node, List<Extent> tokens) {
    TreeNode[] heirs = node.heirs();
    Extent extent = extent(node.getLocation());
    // An optional part of the grammar that matched nothing is also a leaf, but has no valid place.
    if (heirs.length == 0 && extent.line() > 0 && extent.line() <= extent.endLine()) {
      tokens.add(extent);
    }
    for (TreeNode heir : heirs) {
      addTokens(heir, tokens);
    }
  }

  static Extent extent(Location at) {
    return new Extent(at.beginLine(), at.beginColumn(), at.endLine(), at.endColumn());
  }
}
