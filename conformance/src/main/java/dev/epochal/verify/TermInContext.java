package dev.epochal.verify;

import dev.epochal.model.ParsedSpec;
import dev.epochal.model.Source;
import dev.epochal.tla.Branch;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A term of a user's module, with what stands around it and where its value is used. */
final class TermInContext {
  final Term term;
  final Source module;

  /** The top-level definition that it is part of. */
  final Definition owner;

  /** The term that it is directly inside. */
  final @Nullable TermInContext parent;

  /** The definition, at the top level or in a LET, of which it is the whole body. */
  private final @Nullable Definition bodyOf;

  private final List<TermInContext> all;

  private TermInContext(
      Term term,
      Source module,
      Definition owner,
      @Nullable TermInContext parent,
      @Nullable Definition bodyOf,
      List<TermInContext> all) {
    this.term = term;
    this.module = module;
    this.owner = owner;
    this.parent = parent;
    this.bodyOf = bodyOf;
    this.all = all;
  }

  /** Every term of these modules. */
  static List<TermInContext> allIn(ParsedSpec parsed, Collection<String> modules) {
    List<TermInContext> all = new ArrayList<>();
    for (String module : modules) {
      for (Definition each : parsed.definitions(module)) {
        new TermInContext(each.body(), parsed.source(module), each, null, each, all)
            .addWithItsParts();
      }
    }
    return all;
  }

  boolean isABody() {
    return bodyOf != null;
  }

  /** The terms that take its value: the one around it, or each use of the definition that it is. */
  List<TermInContext> users() {
    return bodyOf == null
        ? Stream.ofNullable(parent).toList()
        : all.stream().filter(context -> context.names(this)).toList();
  }

  /** The body of the definition that it names, if that is in these modules. */
  Optional<TermInContext> body() {
    return all.stream().filter(this::names).findFirst();
  }

  List<TermInContext> operands() {
    return subtree()
        .filter(
            context ->
                equals(context.parent)
                    && !context.isABody()
                    && term.operands().contains(context.term))
        .toList();
  }

  /** This term and those that it is written inside, the innermost first. */
  Stream<TermInContext> ancestors() {
    return Stream.iterate(this, Objects::nonNull, context -> context.parent);
  }

  /** This term and those that are written inside it. */
  Stream<TermInContext> subtree() {
    return all.stream().skip(all.indexOf(this)).limit(term.all().size());
  }

  /** This term and all that its value reaches by the steps that are allowed. */
  Set<TermInContext> reaching(BiPredicate<TermInContext, TermInContext> allowed) {
    Set<TermInContext> reached = new HashSet<>(Set.of(this));
    for (Deque<TermInContext> left = new ArrayDeque<>(reached); !left.isEmpty(); ) {
      TermInContext from = left.pop();
      from.users().stream()
          .filter(to -> allowed.test(from, to) && reached.add(to))
          .forEach(left::add);
    }
    return reached;
  }

  Branch branch(boolean outcome) {
    return new Branch(module.name(), term.extent(), outcome);
  }

  private boolean names(TermInContext body) {
    return body.bodyOf != null
        && term.is(body.bodyOf.name())
        && (body.parent == null
            ? term.home().equals(body.module.name())
            : ancestors().anyMatch(body.parent::equals));
  }

  private void addWithItsParts() {
    all.add(this);
    List<Term> parts = term.parts();
    for (int i = 0; i < parts.size(); i++) {
      Definition local =
          term.is(Term.LET) && i < term.definitions().size() ? term.definitions().get(i) : null;
      new TermInContext(parts.get(i), module, owner, this, local, all).addWithItsParts();
    }
  }
}
