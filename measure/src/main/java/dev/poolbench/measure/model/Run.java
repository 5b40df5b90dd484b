package dev.poolbench.measure.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The results in a file, or in a folder of shards or repeated runs. */
public record Run(String name, Map<RowKey, Row> rows, List<Environment> environments) {
  /** The secondary row that counts a result's slices. A result without it is from whole forks. */
  public static final String SLICES = "slices";

  /** The secondary row that marks a result from a JVM which ran other rows too. */
  public static final String SHARED = "shared";

  /** The secondary row by which a gate marks a row whose code was the same in both jars. */
  public static final String IDENTICAL = "identical";

  /** Rows in one part only are shards, and rows in several are repeated runs. */
  public static Run merge(String name, List<Run> parts) {
    Map<RowKey, List<Row>> repeats = new LinkedHashMap<>();
    for (Run part : parts) {
      part.rows.forEach(
          (key, row) -> repeats.computeIfAbsent(key, any -> new ArrayList<>()).add(row));
    }
    return new Run(
        name,
        merged(repeats),
        parts.stream().flatMap(part -> part.environments.stream()).distinct().toList());
  }

  public Optional<Row> secondary(RowKey key, String metric) {
    return Optional.ofNullable(rows.get(key.withMetric(metric)));
  }

  public boolean isSliced(RowKey key) {
    return secondary(key, SLICES).isPresent();
  }

  public boolean isShared(RowKey key) {
    return isSliced(key) && secondary(key, SHARED).isPresent();
  }

  /** Whether the row only says how its result was measured, and so is no metric. */
  public boolean isMark(Row row) {
    return row.unit().kind() == Unit.Kind.OTHER
        && (row.key().metric().equals(SLICES)
            || row.key().metric().equals(IDENTICAL)
            || (row.key().metric().equals(SHARED) && isSliced(row.key())));
  }

  /** This run under other keys. Rows that then share a key count as repeated runs. */
  public Run withKeys(UnaryOperator<RowKey> change) {
    Map<RowKey, List<Row>> repeats = new LinkedHashMap<>();
    for (Row row : rows.values()) {
      RowKey key = change.apply(row.key());
      repeats.computeIfAbsent(key, any -> new ArrayList<>()).add(row.withKey(key));
    }
    return new Run(name, merged(repeats), environments);
  }

  private static Map<RowKey, Row> merged(Map<RowKey, List<Row>> repeats) {
    Map<RowKey, Row> rows = new LinkedHashMap<>();
    repeats.forEach((key, same) -> rows.put(key, Row.merged(same)));
    return rows;
  }

  public List<Row> primary() {
    return rows.values().stream().filter(row -> row.key().isPrimary()).toList();
  }
}
