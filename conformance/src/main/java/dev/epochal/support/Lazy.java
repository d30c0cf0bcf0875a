package dev.epochal.support;

import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.LazyInitializer;
import org.apache.commons.lang3.function.Failable;

/** Makes a value that is computed at most once, by the first thread that needs it. */
public final class Lazy {
  private Lazy() {}

  public static <T> Supplier<T> of(Supplier<T> work) {
    LazyInitializer<T> once = LazyInitializer.<T>builder().setInitializer(work::get).get();
    return () -> Failable.get(once);
  }
}
