package dev.epochal.maintain.mutate;

import dev.epochal.model.Source;
import dev.epochal.model.Spec;
import dev.epochal.tla.Extent;
import org.apache.commons.lang3.StringUtils;

/** A replacement of one piece of a module. Both mutants and slips are made with it. */
public record Edit(Source module, Extent extent, String replacement) {
  public String original() {
    return module.at(extent);
  }

  /**
   * Returns the spec with this edit made. A shorter replacement is padded with spaces, because what
   * follows on the line may start a list of conjuncts, whose meaning depends on its column.
   */
  public Spec applyTo(Spec spec) {
    String padded = StringUtils.rightPad(replacement, extent.isOneLine() ? original().length() : 0);
    return spec.with(
        module.name() + ".tla",
        StringUtils.overlay(module.text(), padded, module.start(extent), module.end(extent)));
  }
}
