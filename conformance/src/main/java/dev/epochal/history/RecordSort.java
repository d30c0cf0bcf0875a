package dev.epochal.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.jspecify.annotations.Nullable;

/** The type of one of the engine's records. It reads and builds such records by reflection. */
public final class RecordSort implements Sort {
  /** The field in which the spec keeps what a proposal adds. */
  public static final String EXT = "ext";

  private final List<Field> fields;
  private final List<Field> declared;
  private final boolean hasExt;
  private final Map<String, Method> accessors = new HashMap<>();
  private final Constructor<?> constructor;

  /** Fails unless the fields are exactly the record's, so that a new one cannot go uncompared. */
  RecordSort(Class<? extends Record> type, boolean hasExt, Field... fields) {
    this.fields = List.of(fields);
    this.hasExt = hasExt;
    List<RecordComponent> components = List.of(type.getRecordComponents());
    components.forEach(each -> accessors.put(each.getName(), each.getAccessor()));
    Map<String, Field> named = Stream.of(fields).collect(toMap(Field::component, field -> field));
    if (!named.keySet().equals(accessors.keySet())) {
      throw new IllegalArgumentException(
          "%s has %s, but the schema has %s".formatted(type, accessors.keySet(), named.keySet()));
    }
    declared = components.stream().map(each -> requireNonNull(named.get(each.getName()))).toList();
    constructor =
        ConstructorUtils.getAccessibleConstructor(
            type, components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
    // This skips the access check that reflection would otherwise make at every call.
    constructor.setAccessible(true);
    accessors.values().forEach(accessor -> accessor.setAccessible(true));
  }

  /** The fields, in the order in which reports show them. */
  @Override
  public List<Field> fields() {
    return fields;
  }

  /** The fields, in the order in which the engine's record declares them. */
  public List<Field> declared() {
    return declared;
  }

  /** Whether the spec's record also has {@link #EXT}. */
  public boolean hasExt() {
    return hasExt;
  }

  public @Nullable Object get(Object record, Field field) {
    try {
      return requireNonNull(accessors.get(field.component())).invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(field.name(), e);
    }
  }

  /** Visits each field of a record that has a value, in the order of {@link #fields}. */
  public void forEach(Object record, BiConsumer<Field, Object> visit) {
    for (Field field : fields) {
      Optional.ofNullable(get(record, field)).ifPresent(value -> visit.accept(field, value));
    }
  }

  public Object build(Function<Field, @Nullable Object> values) {
    @Nullable Object[] arguments = new Object[declared.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = values.apply(declared.get(i));
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(constructor.toString(), e);
    }
  }
}
