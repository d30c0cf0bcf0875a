package dev.epochal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engine.Op;
import dev.epochal.engine.StoredTable;
import org.junit.jupiter.api.Test;

class SchemaTest {
  @Test
  void hasEveryCallOfTheEngine() {
    assertThat(Calls.ALL.stream().map(Signature::op)).containsExactlyInAnyOrder(Op.values());
  }

  @Test
  void refusesARecordWithAFieldThatItLacks() {
    assertThatThrownBy(
            () -> new RecordSort(StoredTable.class, false, Field.of("id", Sort.Plain.ID)))
        .hasMessageContaining("rows");
  }
}
