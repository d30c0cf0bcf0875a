package dev.epochal.tla;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Loads its own copy of TLC's classes and of the adapter that touches them. */
final class IsolatingLoader extends ClassLoader {
  private static final String HERE = IsolatingLoader.class.getPackageName();
  private static final String INTERNAL = HERE + ".tlc.";
  private static final List<String> ISOLATED =
      List.of(
          INTERNAL,
          HERE + ".compiler.",
          HERE + ".values.",
          "tlc2.",
          "tla2sany.",
          "tla2tex.",
          "pcal.",
          "util.");

  private IsolatingLoader() {
    super(IsolatingLoader.class.getClassLoader());
    // TLC's own assertions are not meant to run, and a test runner would switch them on.
    setDefaultAssertionStatus(false);
  }

  /** An instance of one of the adapter's classes, on a copy of TLC of its own. */
  static <T> T instance(String name, Class<T> type) {
    return instance(name, type, new IsolatingLoader());
  }

  static <T> T instance(String name, Class<T> type, ClassLoader loader) {
    try {
      return loader.loadClass(INTERNAL + name).asSubclass(type).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("TLC cannot be loaded", e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (ISOLATED.stream().noneMatch(name::startsWith)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = TlcRepairs.applyTo(name, in.readAllBytes());
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
