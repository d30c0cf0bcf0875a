package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import dev.epochal.incident.Num.Space;
import dev.epochal.support.NoVerdict;
import dev.epochal.tla.TlaValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** What the spec's values leave unsaid: which integers are epochs, and which lists are by table. */
sealed interface Layout {
  /** A value as one of {@link Trees}. What is by table is left as its {@link ByTable}. */
  Object read(TlaValue value, Numbers numbers);

  /** What an integer of the spec stands for. */
  interface Numbers extends BiFunction<Space, Integer, Object> {}

  enum Plain implements Layout {
    COUNT,
    FLAG,
    WORD,
    /** Room for a proposal's fields, which no log shows. */
    EXT;

    @Override
    public Object read(TlaValue value, Numbers numbers) {
      return switch (this) {
        case COUNT -> value.asInt();
        case FLAG -> value.asBoolean();
        case WORD -> value.asString();
        case EXT -> Trees.NIL;
      };
    }
  }

  record Ordered(Space space) implements Layout {
    @Override
    public Object read(TlaValue value, Numbers numbers) {
      int number = value.asInt();
      return number == Num.NONE || number == Num.UNPUBLISHED
          ? (Object) number
          : numbers.apply(space, number);
    }
  }

  /** A record, or Nil. No log shows the fields that are unlogged. */
  record Struct(Map<String, Layout> fields, Set<String> unlogged) implements Layout {
    static Struct of(Object... namesAndLayouts) {
      Map<String, Layout> fields = new LinkedHashMap<>();
      for (int i = 0; i < namesAndLayouts.length; i += 2) {
        fields.put((String) namesAndLayouts[i], (Layout) namesAndLayouts[i + 1]);
      }
      return new Struct(fields, Set.of());
    }

    @Override
    public Object read(TlaValue value, Numbers numbers) {
      if (value.isNil()) {
        return Trees.NIL;
      }
      Map<String, Object> record = new HashMap<>();
      fields.forEach(
          (name, layout) ->
              record.put(
                  name,
                  layout instanceof Added added && !value.has(name)
                      ? added.otherwise
                      : layout.read(value.field(name), numbers)));
      return record;
    }
  }

  /** A field that an older copy of the spec lacks. */
  record Added(Layout layout, Object otherwise) implements Layout {
    @Override
    public Object read(TlaValue value, Numbers numbers) {
      return layout.read(value, numbers);
    }
  }

  record Sequence(Layout element) implements Layout {
    @Override
    public List<Object> read(TlaValue value, Numbers numbers) {
      return value.elements().stream().map(each -> element.read(each, numbers)).toList();
    }
  }

  record SetOf(Layout member) implements Layout {
    @Override
    public Object read(TlaValue value, Numbers numbers) {
      return new HashSet<>(new Sequence(member).read(value, numbers));
    }
  }

  record Pair(Layout first, Layout second) implements Layout {
    @Override
    public Object read(TlaValue value, Numbers numbers) {
      return List.of(first.read(value.at(1), numbers), second.read(value.at(2), numbers));
    }
  }

  /** The functions from table names in the world as one node has it. */
  enum ByTable implements Layout {
    TABLES("node.tables"),
    QUEUE("node.queue"),
    LAST("node.last.tables"),
    QUEUED("node.checkpointing.queued"),
    WRITTEN("node.checkpointing.written"),
    PICKED("node.pickingUp.checkpoint.tables"),
    PROGRESS("progress"),
    SHARED("shared.tables"),
    LOG("log"),
    COVERED("covered");

    private final String path;

    ByTable(String path) {
      this.path = path;
    }

    @Override
    public Object read(TlaValue value, Numbers numbers) {
      return this;
    }

    boolean isCommon() {
      return this == SHARED || this == LOG || this == COVERED;
    }

    static ByTable at(String path) {
      return Stream.of(values()).filter(field -> field.path.equals(path)).findFirst().orElseThrow();
    }

    Layout cell() {
      return requireNonNull(Layouts.CELLS.get(this));
    }

    /** The cell of a table that nothing has touched. */
    Object blank() {
      return switch (this) {
        case QUEUED, COVERED -> 0;
        case PROGRESS -> Layouts.NO_PROGRESS;
        default -> Trees.NIL;
      };
    }

    /** The cell of a table, counted from 1, in the world as one node has it. */
    Object cellOf(TlaValue own, int table, Numbers numbers) {
      TlaValue at = own;
      for (String name : path.split("\\.", -1)) {
        if (at.isNil()) {
          return blank();
        }
        at = at.field(name);
      }
      if (at.isNil()) {
        throw new NoVerdict("the rules gave no function of the tables as " + path);
      }
      return cell().read(at.at(table), numbers);
    }
  }
}
