package dev.poolbench.measure.compare;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** The rows that others are measured against within one run: those with this parameter value. */
public record ReferenceRows(String param, String value, ComponentParam component) {

  /** What a row has in common with its reference. */
  public RowKey conditionsOf(RowKey key) {
    return key.without(List.of(param, component.param()));
  }

  boolean includes(Row row) {
    return row.key().param(param).equals(value);
  }

  /**
   * Finds a row's reference: the one with its other parameters or, failing that, with another
   * component.
   */
  Function<Row, Optional<Row>> lookupIn(Run run) {
    Map<RowKey, Row> exact = new HashMap<>();
    Map<RowKey, Row> anyComponent = new HashMap<>();
    for (Row row : run.rows().values()) {
      if (includes(row)) {
        exact.put(row.key().without(List.of(param)), row);
        anyComponent.merge(
            conditionsOf(row.key()), row, BinaryOperator.minBy(component.usualFirst()));
      }
    }
    return row ->
        Optional.ofNullable(
            exact.getOrDefault(
                row.key().without(List.of(param)), anyComponent.get(conditionsOf(row.key()))));
  }

  @Override
  public String toString() {
    return param + "=" + value;
  }
}
