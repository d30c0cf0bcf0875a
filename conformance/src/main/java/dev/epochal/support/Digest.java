package dev.epochal.support;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Computes 64-bit hashes that are the same in every run of the program. */
public final class Digest {
  private static final ClassValue<Method[]> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected Method[] computeValue(Class<?> type) {
          Method[] accessors =
              Stream.of(type.getRecordComponents())
                  .map(RecordComponent::getAccessor)
                  .toArray(Method[]::new);
          Method.setAccessible(accessors, true);
          return accessors;
        }
      };

  private Digest() {}

  public static long mix(long first, long second) {
    long z = first * 0x9e3779b97f4a7c15L + Long.rotateLeft(second, 29) + 0x632be59bd9b4e019L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }

  /**
   * Hashes records, collections and simple values. Records are read by reflection, so a new field
   * is never left out.
   */
  public static long of(@Nullable Object value) {
    long hash = 0;
    if (value == null) {
      return 1;
    } else if (value instanceof Number number) {
      return mix(2, number.longValue());
    } else if (value instanceof Boolean || value instanceof Enum) {
      return mix(5, value.toString().hashCode());
    } else if (value instanceof Record record) {
      for (Method accessor : ACCESSORS.get(record.getClass())) {
        hash = mix(hash, of(Failable.get(() -> accessor.invoke(record))));
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        hash += mix(of(entry.getKey()), of(entry.getValue()));
      }
    } else if (value instanceof Collection<?> elements) {
      for (Object element : elements) {
        hash = elements instanceof Set ? hash + mix(3, of(element)) : mix(hash, of(element));
      }
    } else {
      return of(value.toString());
    }
    return mix(4, hash);
  }

  public static long of(String text) {
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return mix(4, hash);
  }
}
