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
final class Site {
  final Term term;
  final Source module;

  /** The top-level definition that it is part of. */
  final Definition owner;

  /** The term that it is directly inside. */
  final @Nullable Site outer;

  /** The definition, at the top level or in a LET, of which it is the whole body. */
  private final @Nullable Definition bodyOf;

  private final List<Site> all;

  private Site(
      Term term,
      Source module,
      Definition owner,
      @Nullable Site outer,
      @Nullable Definition bodyOf,
      List<Site> all) {
    this.term = term;
    this.module = module;
    this.owner = owner;
    this.outer = outer;
    this.bodyOf = bodyOf;
    this.all = all;
  }

  /** Every term of these modules. */
  static List<Site> allIn(ParsedSpec parsed, Collection<String> modules) {
    List<Site> all = new ArrayList<>();
    for (String module : modules) {
      for (Definition each : parsed.definitions(module)) {
        new Site(each.body(), parsed.source(module), each, null, each, all).addWithItsParts();
      }
    }
    return all;
  }

  boolean isABody() {
    return bodyOf != null;
  }

  /** The terms that take its value: the one around it, or each use of the definition that it is. */
  List<Site> users() {
    return bodyOf == null
        ? Stream.ofNullable(outer).toList()
        : all.stream().filter(site -> site.names(this)).toList();
  }

  /** The body of the definition that it names, if that is in these modules. */
  Optional<Site> body() {
    return all.stream().filter(this::names).findFirst();
  }

  List<Site> operands() {
    return inside()
        .filter(
            site -> equals(site.outer) && !site.isABody() && term.operands().contains(site.term))
        .toList();
  }

  /** This term and those that it is written inside, the innermost first. */
  Stream<Site> outwards() {
    return Stream.iterate(this, Objects::nonNull, site -> site.outer);
  }

  /** This term and those that are written inside it. */
  Stream<Site> inside() {
    return all.stream().skip(all.indexOf(this)).limit(term.all().size());
  }

  /** This term and all that its value reaches by the steps that are allowed. */
  Set<Site> reaching(BiPredicate<Site, Site> allowed) {
    Set<Site> reached = new HashSet<>(Set.of(this));
    for (Deque<Site> left = new ArrayDeque<>(reached); !left.isEmpty(); ) {
      Site from = left.pop();
      from.users().stream()
          .filter(to -> allowed.test(from, to) && reached.add(to))
          .forEach(left::add);
    }
    return reached;
  }

  Branch branch(boolean outcome) {
    return new Branch(module.name(), term.extent(), outcome);
  }

  private boolean names(Site body) {
    return body.bodyOf != null
        && term.is(body.bodyOf.name())
        && (body.outer == null
            ? term.home().equals(body.module.name())
            : outwards().anyMatch(body.outer::equals));
  }

  private void addWithItsParts() {
    all.add(this);
    List<Term> parts = term.parts();
    for (int i = 0; i < parts.size(); i++) {
      Definition local =
          term.is(Term.LET) && i < term.definitions().size() ? term.definitions().get(i) : null;
      new Site(parts.get(i), module, owner, this, local, all).addWithItsParts();
    }
  }
}
