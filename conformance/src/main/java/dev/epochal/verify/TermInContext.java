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

/** A term of a user's module, with links to the terms around it and to those that use its value. */
final class TermInContext {
  final Term term;
  final Source module;

  /** The top-level definition that contains the term. */
  final Definition owner;

  /** The term that directly contains this one, or null for the body of a top-level definition. */
  final @Nullable TermInContext parent;

  /** The definition, top-level or in a LET, whose body is exactly this term, if there is one. */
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

  /** Returns every term of these modules, each followed by the terms inside it. */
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

  /** Returns the terms that use this one's value: the parent, or the calls of its definition. */
  List<TermInContext> users() {
    return bodyOf == null
        ? Stream.ofNullable(parent).toList()
        : all.stream().filter(context -> context.names(this)).toList();
  }

  /** Returns the body of the definition that this term calls, if that is in these modules. */
  Optional<TermInContext> body() {
    return all.stream().filter(this::names).findFirst();
  }

  List<TermInContext> operands() {
    return subtree()
        .filter(part -> equals(part.parent) && !part.isABody())
        .filter(part -> term.operands().contains(part.term))
        .toList();
  }

  /** Returns this term and then each term around it, from the innermost outwards. */
  Stream<TermInContext> ancestors() {
    return Stream.iterate(this, Objects::nonNull, context -> context.parent);
  }

  /** Returns this term and all the terms inside it. */
  Stream<TermInContext> subtree() {
    return all.stream().skip(all.indexOf(this)).limit(term.all().size());
  }

  /** Returns this term and all that its value flows into, through {@code allowed} uses. */
  Stream<TermInContext> reaching(BiPredicate<TermInContext, TermInContext> allowed) {
    Set<TermInContext> reached = new HashSet<>(Set.of(this));
    for (Deque<TermInContext> left = new ArrayDeque<>(reached); !left.isEmpty(); ) {
      TermInContext from = left.pop();
      from.users().stream()
          .filter(to -> allowed.test(from, to) && reached.add(to))
          .forEach(left::add);
    }
    return reached.stream();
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
