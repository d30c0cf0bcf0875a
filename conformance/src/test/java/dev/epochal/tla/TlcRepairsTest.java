package dev.epochal.tla;

import static dev.epochal.testing.Fixtures.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.model.RuleSet;
import dev.epochal.support.Scratch;
import dev.epochal.testing.Fixtures;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TlcRepairsTest {
  private final Tlc tlc = Tlc.fresh();

  private static final class Deaf implements Search<String> {
    @Override
    public String initial() {
      return "";
    }

    @Override
    public String transition(String kept, State from, State to) {
      return kept;
    }

    @Override
    public void discovered(String kept) {}
  }

  @Test
  @SuppressWarnings("removal")
  void noTwoFilesOfALaterSearchGetOneBuffer() throws Exception {
    search();
    search();
    System.gc();
    System.runFinalization();

    Class<?> file = load("tlc2.util.BufferedRandomAccessFile");
    Object[] pool = (Object[]) FieldUtils.readStaticField(file, "availBuffs", true);
    int available = (int) FieldUtils.readStaticField(file, "numAvailBuffs", true);
    assertThat(Stream.of(Arrays.copyOf(pool, available)).map(System::identityHashCode))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  @Test
  void theThreadsThatTraceAStallTakeTurnsAtItsFile() throws Exception {
    assertThat(load("tlc2.tool.liveness.AbstractDiskGraph").getDeclaredMethods())
        .filteredOn(method -> method.getName().equals("getNodeFromDisk"))
        .isNotEmpty()
        .allMatch(method -> Modifier.isSynchronized(method.getModifiers()));
  }

  private void search() {
    try (Scratch scratch = Scratch.open()) {
      scratch.write(RuleSet.current(SPEC).files(Fixtures.smallScope()));
      tlc.search(new Model(scratch.folder(), RuleSet.MEMOIZED, false), new Deaf());
    }
  }

  private Class<?> load(String name) throws ClassNotFoundException {
    return tlc.getClass().getClassLoader().loadClass(name);
  }
}
