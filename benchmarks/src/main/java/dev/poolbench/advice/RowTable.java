package dev.poolbench.advice;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The lines and columns of a sparse table that together make a full one. */
record RowTable<L>(List<L> lines, List<String> columns) {
  /** A few gaps are better than a lost line: some combinations mean nothing, and some rows fail. */
  private static final double FULL_ENOUGH = 0.8;

  /** All of the table if it is nearly full, or else a large part without a gap. */
  static <L> RowTable<L> of(
      List<L> lines, Function<L, Set<String>> columnsOf, Comparator<String> order) {
    List<String> all =
        lines.stream().map(columnsOf).flatMap(Set::stream).distinct().sorted(order).toList();
    RowTable<L> whole = new RowTable<>(lines, all);
    if (lines.stream().mapToInt(line -> columnsOf.apply(line).size()).sum()
        >= FULL_ENOUGH * whole.size()) {
      return whole;
    }
    return lines.stream()
        .map(columnsOf)
        .distinct()
        .map(
            columns ->
                new RowTable<>(
                    lines.stream()
                        .filter(line -> columnsOf.apply(line).containsAll(columns))
                        .toList(),
                    columns.stream().sorted(order).toList()))
        // One column alone compares nothing, and a tall part says more than a wide one.
        .max(
            Comparator.comparingInt(
                block -> block.lines.size() * (block.size() - block.lines.size())))
        .orElseThrow();
  }

  /** These names in their order, and then any others by the alphabet. */
  static Comparator<String> inOrder(String... first) {
    List<String> known = List.of(first);
    return Comparator.<String>comparingInt(
            name -> known.contains(name) ? known.indexOf(name) : known.size())
        .thenComparing(Comparator.naturalOrder());
  }

  int size() {
    return lines.size() * columns.size();
  }
}
