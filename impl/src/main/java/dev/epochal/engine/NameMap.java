package dev.epochal.engine;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A hash map in insertion order that keeps its entries in arrays, and takes no nulls. {@code
 * LinkedHashMap} visits a node for each entry as it grows or is copied, and with 100,000 tables
 * each visit misses the processor's caches.
 */
final class NameMap<V> extends AbstractMap<String, V> {
  private static final int MISSING = 0;

  // Places count from 1. That of a removed entry has no name, and stays empty until the map grows.
  private @Nullable String[] names;
  private @Nullable Object[] values;
  private int[] hashes;
  private int[] nextInBucket;
  private int[] buckets;
  private int last;
  private int size;
  private boolean frozen;

  /** An empty map that takes this many entries before it grows. */
  NameMap(int room) {
    names = new String[room + 1];
    values = new Object[room + 1];
    hashes = new int[room + 1];
    nextInBucket = new int[room + 1];
    buckets = new int[2 * Integer.highestOneBit(room + 1)];
  }

  static <V> NameMap<V> copyOf(Map<String, V> map) {
    if (map instanceof NameMap<V> compact) {
      return compact.withRoom(map.size());
    }
    NameMap<V> copy = new NameMap<>(map.size());
    map.forEach(copy::put);
    return copy;
  }

  /** An immutable map with these entries. Unlike {@code Map.copyOf}, it keeps their order. */
  static <V> Map<String, V> frozen(Map<String, V> map) {
    if (map instanceof NameMap<V> compact && compact.frozen) {
      return map;
    }
    return map.size() <= 1 ? Map.copyOf(map) : copyOf(map).freeze();
  }

  /** Makes this map immutable, which spares {@link #frozen} a copy. */
  Map<String, V> freeze() {
    frozen = true;
    return this;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return placeOf(name) != MISSING;
  }

  @Override
  public @Nullable V get(@Nullable Object name) {
    return valueAt(placeOf(name));
  }

  @Override
  public @Nullable V put(String name, V value) {
    int place = placeOf(name);
    V old = valueAt(place);
    if (place != MISSING) {
      setAt(place, value);
    } else {
      requireMutable();
      if (last == names.length - 1) {
        become(withRoom(2 * size + 1));
      }
      append(name, name.hashCode(), requireNonNull(value));
    }
    return old;
  }

  @Override
  public @Nullable V remove(@Nullable Object name) {
    int place = placeOf(name);
    V old = valueAt(place);
    if (place != MISSING) {
      removeAt(place);
    }
    return old;
  }

  @Override
  public void clear() {
    requireMutable();
    become(new NameMap<>(0));
  }

  // The defaults would make an entry for each name.
  @Override
  public void forEach(BiConsumer<? super String, ? super V> action) {
    for (Walk walk = new Walk(); walk.hasNext(); ) {
      int place = walk.step();
      action.accept(requireNonNull(names[place]), requireNonNull(valueAt(place)));
    }
  }

  @Override
  public void replaceAll(BiFunction<? super String, ? super V, ? extends V> change) {
    for (Walk walk = new Walk(); walk.hasNext(); ) {
      int place = walk.step();
      setAt(place, change.apply(requireNonNull(names[place]), requireNonNull(valueAt(place))));
    }
  }

  @Override
  public Set<Map.Entry<String, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public Iterator<Map.Entry<String, V>> iterator() {
        return new Walk();
      }
    };
  }

  private int placeOf(@Nullable Object name) {
    if (name == null) {
      return MISSING;
    }
    int hash = name.hashCode();
    int place = buckets[bucketOf(hash)];
    while (place != MISSING && !(hashes[place] == hash && name.equals(names[place]))) {
      place = nextInBucket[place];
    }
    return place;
  }

  private int bucketOf(int hash) {
    return (hash ^ (hash >>> 16)) & (buckets.length - 1);
  }

  @SuppressWarnings("unchecked") // Only put stores a value.
  private @Nullable V valueAt(int place) {
    return (V) values[place];
  }

  private void append(String name, int hash, @Nullable Object value) {
    names[++last] = name;
    values[last] = value;
    hashes[last] = hash;
    nextInBucket[last] = buckets[bucketOf(hash)];
    buckets[bucketOf(hash)] = last;
    size++;
  }

  private void setAt(int place, V value) {
    requireMutable();
    values[place] = requireNonNull(value);
  }

  private void requireMutable() {
    if (frozen) {
      throw new UnsupportedOperationException("The map is immutable");
    }
  }

  private void removeAt(int place) {
    requireMutable();
    int[] links = buckets;
    int link = bucketOf(hashes[place]);
    while (links[link] != place) {
      link = links[link];
      links = nextInBucket;
    }
    links[link] = nextInBucket[place];
    names[place] = null;
    values[place] = null;
    size--;
  }

  private NameMap<V> withRoom(int room) {
    NameMap<V> copy = new NameMap<>(room);
    for (int place = 1; place <= last; place++) {
      String name = names[place];
      if (name != null) {
        copy.append(name, hashes[place], values[place]);
      }
    }
    return copy;
  }

  private void become(NameMap<V> other) {
    names = other.names;
    values = other.values;
    hashes = other.hashes;
    nextInBucket = other.nextInBucket;
    buckets = other.buckets;
    last = other.last;
    size = other.size;
  }

  private final class Walk implements Iterator<Map.Entry<String, V>> {
    private final int[] started = buckets;
    private final int end = last;
    private int next = 1;
    private int given = MISSING;

    @Override
    public boolean hasNext() {
      if (buckets != started || last != end) {
        throw new ConcurrentModificationException();
      }
      while (next <= end && names[next] == null) {
        next++;
      }
      return next <= end;
    }

    @Override
    public Map.Entry<String, V> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      int place = step();
      return new SimpleEntry<>(requireNonNull(names[place]), requireNonNull(valueAt(place))) {
        private static final long serialVersionUID = 1L;

        @Override
        public V setValue(V value) {
          setAt(place, value);
          return super.setValue(value);
        }
      };
    }

    int step() {
      given = next++;
      return given;
    }

    @Override
    public void remove() {
      if (names[given] == null) {
        throw new IllegalStateException();
      }
      removeAt(given);
    }
  }
}
