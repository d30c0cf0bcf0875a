package dev.epochal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NameMapTest {
  /** "Aa" and "BB" have one hash, so these share buckets however large the map is. */
  private static final List<String> PIECES = List.of("Aa", "BB", "c", "");

  @Property(tries = 100, seed = "1")
  void actsAsALinkedHashMapDoes(@ForAll long seed) {
    Random random = new Random(seed);
    Map<String, Integer> expected = new LinkedHashMap<>();
    Map<String, Integer> actual = new NameMap<>(random.nextInt(3));
    for (int step = 0; step < 200; step++) {
      Function<Map<String, Integer>, Object> call = anyCall(random);

      assertThat(call.apply(actual)).isEqualTo(call.apply(expected));
      assertThat(List.copyOf(actual.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
      assertThat(expected.equals(actual)).isTrue();
      actual = random.nextInt(20) == 0 ? NameMap.copyOf(actual) : actual;
    }
  }

  @Example
  void aCopyIsItsOwn() {
    NameMap<Integer> original = NameMap.copyOf(Map.of("a", 1));

    NameMap.copyOf(original).put("a", 2);

    assertThat(original).containsEntry("a", 1);
  }

  @Example
  void nothingChangesAFrozenMap() {
    Map<String, Integer> map = NameMap.frozen(new TreeMap<>(Map.of("a", 1, "b", 2)));

    assertThat(
            List.<Runnable>of(
                () -> map.put("a", 3),
                () -> map.put("c", 3),
                () -> map.remove("a"),
                map::clear,
                () -> map.replaceAll((name, value) -> 3),
                () -> map.entrySet().iterator().next().setValue(3)))
        .allSatisfy(
            change ->
                assertThatThrownBy(change::run).isInstanceOf(UnsupportedOperationException.class));
    assertThat(map).isEqualTo(Map.of("a", 1, "b", 2));
  }

  @Example
  void anEntryAddedDuringAWalkIsAnError() {
    NameMap<Integer> map = NameMap.copyOf(Map.of("a", 1));

    assertThatThrownBy(() -> map.forEach((name, value) -> map.put("b", value)))
        .isInstanceOf(ConcurrentModificationException.class);
  }

  private static Function<Map<String, Integer>, Object> anyCall(Random random) {
    String name = String.join("", random.ints(3, 0, PIECES.size()).mapToObj(PIECES::get).toList());
    int value = random.nextInt(50);
    return switch (random.nextInt(8)) {
      case 0, 1 -> map -> map.remove(name);
      case 2 -> map -> map.containsKey(name);
      case 3 -> map -> map.values().removeIf(other -> other % 10 == value);
      case 4 ->
          map -> {
            map.replaceAll((key, other) -> other + value);
            return map.get(name);
          };
      case 5 ->
          map -> {
            if (value == 0) {
              map.clear();
            }
            return map.size();
          };
      default -> map -> map.put(name, value);
    };
  }
}
