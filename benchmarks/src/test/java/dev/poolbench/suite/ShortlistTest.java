package dev.poolbench.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShortlistTest {
  private final Map<RowKey, Row> rows = new LinkedHashMap<>();

  private void add(
      String benchmark, String pool, String queue, int capacity, double score, String unit) {
    RowKey key =
        RowKey.of(benchmark, 1)
            .with("pool", pool)
            .with("queue", queue)
            .with("capacity", "" + capacity);
    rows.put(key, new Row(key, Unit.parse(unit), score, Double.NaN, 1, List.of(), 0));
  }

  @Test
  void oursTheBaselineAndThePeersThatLeadSomewhere_goOn_butNoGrid() {
    add("a.B.burst", "cas", "task", 0, 20, "ops/us");
    add("a.B.burst", "cas", "task", 64, 99, "ops/us");
    add("a.B.burst", "jdk", "linked", 0, 1, "ops/us");
    add("a.B.burst", "best", "own", 0, 10, "ops/us");
    add("a.B.burst", "close", "own", 0, 8.5, "ops/us");
    add("a.B.burst", "behind", "own", 0, 7, "ops/us");
    add("a.B.burst", "quick", "own", 0, 1, "ops/us");
    add("a.B.trip", "behind", "own", 0, 9, "us/op");
    add("a.B.trip", "quick", "own", 0, 1, "us/op");

    assertThat(rows.keySet().stream().filter(Shortlist.of(new Run("", rows, List.of()))))
        .map(row -> row.method() + " " + row.param("pool"))
        .containsExactly(
            "burst cas", "burst jdk", "burst best", "burst close", "burst quick", "trip quick");
  }
}
