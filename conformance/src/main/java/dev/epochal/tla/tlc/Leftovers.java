package dev.epochal.tla.tlc;

import java.util.ArrayList;
import org.apache.commons.lang3.reflect.FieldUtils;
import tlc2.TLCGlobals;
import tlc2.output.MP;
import tlc2.output.OutputCollector;
import tlc2.tool.liveness.LiveWorker;
import util.UniqueString;

/** What one use of TLC leaves in its static fields. The next would miss violations for it. */
final class Leftovers {
  private Leftovers() {}

  static void clear() {
    // Each word remembers the variable or the definition that it stood for.
    UniqueString.internTbl.toMap().values().forEach(word -> word.setLoc(-1));
    TLCGlobals.mainChecker = null;
    OutputCollector.setTrace(new ArrayList<>());
    try {
      FieldUtils.writeStaticField(OutputCollector.class, "allMessages", new ArrayList<>(), true);
      // TLC reports one stall in its life, and gives each warning once.
      FieldUtils.writeStaticField(LiveWorker.class, "errFoundByThread", -1, true);
      Object printer = FieldUtils.readStaticField(MP.class, "instance", true);
      ((util.Set) FieldUtils.readField(printer, "warningHistory", true)).clear();
    } catch (IllegalAccessException e) {
      throw new LinkageError("TLC cannot be used again", e);
    }
  }
}
