package dev.poolbench.report;

import java.util.List;
import java.util.stream.IntStream;

/** Rows under column names. A cell is text or a number, and NaN stands for none. */
public record Table(List<String> columns, List<List<Object>> rows) {
  /** The same table without the columns that are empty in every row. */
  Table trimmed() {
    int[] used =
        IntStream.range(0, columns.size())
            .filter(i -> rows.stream().anyMatch(row -> !row.get(i).equals("")))
            .toArray();
    return new Table(pick(columns, used), rows.stream().map(row -> pick(row, used)).toList());
  }

  private static <T> List<T> pick(List<T> cells, int[] indexes) {
    return IntStream.of(indexes).mapToObj(cells::get).toList();
  }
}
