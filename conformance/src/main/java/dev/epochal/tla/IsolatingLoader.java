package dev.epochal.tla;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/**
 * Loads a private copy of TLC's classes, and of our classes that use them. TLC keeps its state in
 * static fields, so two instances can only be independent if they have separate class loaders.
 */
final class IsolatingLoader extends ClassLoader {
  private static final String INTERNAL = IsolatingLoader.class.getPackageName() + ".tlc.";
  private static final Pattern ISOLATED =
      Pattern.compile(
          "(dev\\.epochal\\.tla\\.(tlc|compiler|values)|tlc2|tla2sany|tla2tex|pcal|util)\\.");

  private IsolatingLoader() {
    super(IsolatingLoader.class.getClassLoader());
    // TLC is not meant to run with assertions on, and a test runner would switch them on.
    setDefaultAssertionStatus(false);
  }

  /** Creates an instance of a class in the package {@code tlc}, with a new copy of TLC. */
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
    if (!ISOLATED.matcher(name).lookingAt()) {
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
