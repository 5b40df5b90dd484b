package dev.poolbench.measure.report;

import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.RowKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows under column names. A cell is text or a number, and NaN stands for none. */
public record Table(List<String> columns, List<List<Object>> rows) {
  /** A table with a row for each item, and no columns yet. */
  public static <T> Builder<T> of(List<T> items) {
    return new Builder<>(items);
  }

  /** Adds a column at a time, so that each name stands beside its content. */
  public static final class Builder<T> {
    private final List<T> items;
    private final Map<String, List<?>> columns = new LinkedHashMap<>();

    private Builder(List<T> items) {
      this.items = items;
    }

    public Builder<T> column(String name, Function<T, Object> cell) {
      columns.put(name, items.stream().map(cell).toList());
      return this;
    }

    /** A column that is left out if it is empty in every row. */
    public Builder<T> optional(String name, Function<T, Object> cell) {
      return items.stream().map(cell).allMatch(""::equals) ? this : column(name, cell);
    }

    /** For people: the benchmark, the mode if these rows differ in it, and the conditions. */
    public Builder<T> briefKey(
        Function<T, RowKey> key, Function<RowKey, String> name, Stream<RowKey> all) {
      boolean severalModes = all.map(RowKey::mode).distinct().count() > 1;
      return column("benchmark", key.andThen(name))
          .optional("mode", key.andThen(it -> severalModes ? it.mode() : ""))
          .optional("params", key.andThen(RowKey::conditions));
    }

    /** For programs: each part of the key in a column of its own. */
    public Builder<T> key(Function<T, RowKey> key) {
      return column("benchmark", key.andThen(RowKey::fullName))
          .column("mode", key.andThen(RowKey::mode))
          .column("threads", key.andThen(RowKey::threads))
          .column("params", key.andThen(RowKey::paramText));
    }

    public Builder<T> ratio(String name, Function<T, Ratio> ratio) {
      return column(name, ratio.andThen(Ratio::value))
          .column(name + "_low", ratio.andThen(it -> it.hasInterval() ? it.low() : Double.NaN))
          .column(name + "_high", ratio.andThen(it -> it.hasInterval() ? it.high() : Double.NaN));
    }

    public Table build() {
      return new Table(
          List.copyOf(columns.keySet()),
          IntStream.range(0, items.size()).mapToObj(this::row).toList());
    }

    private List<Object> row(int index) {
      return columns.values().stream().<Object>map(cells -> cells.get(index)).toList();
    }
  }
}
