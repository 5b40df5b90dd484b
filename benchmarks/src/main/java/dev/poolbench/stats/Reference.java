package dev.poolbench.stats;

import dev.poolbench.results.BadInputException;
import dev.poolbench.results.Row;
import dev.poolbench.results.RowKey;
import dev.poolbench.results.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * The rows that others are measured against within one run, such as those with {@code pool=jdk}.
 */
public record Reference(String param, String value) {
  public static Reference parse(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
      throw new BadInputException(
          "--relative-to needs PARAMETER=VALUE, such as pool=jdk, not '" + text + "'");
    }
    return new Reference(parts[0], parts[1]);
  }

  boolean includes(Row row) {
    return row.key().param(param).equals(value);
  }

  /**
   * Finds a row's reference: the one with its other parameters or, failing that, with another
   * queue.
   */
  Function<Row, Optional<Row>> lookupIn(Run run) {
    List<String> withQueue = List.of(param, "queue");
    Map<RowKey, Row> exact = new HashMap<>();
    Map<RowKey, Row> anyQueue = new HashMap<>();
    for (Row row : run.rows().values()) {
      if (includes(row)) {
        exact.put(row.key().without(List.of(param)), row);
        anyQueue.merge(
            row.key().without(withQueue), row, BinaryOperator.minBy(Ranking.USUAL_QUEUE_FIRST));
      }
    }
    return row ->
        Optional.ofNullable(
            exact.getOrDefault(
                row.key().without(List.of(param)), anyQueue.get(row.key().without(withQueue))));
  }

  @Override
  public String toString() {
    return param + "=" + value;
  }
}
