package dev.poolbench.measure.model;

import static java.util.stream.Collectors.joining;

/**
 * The rows of one side that a pattern selects. Where the pattern leaves the benchmark, the mode or
 * the threads open, JMH's arguments choose.
 */
public record Selection(Side side, RowKey pattern) {
  public boolean isWholeJar() {
    return pattern.benchmark().isEmpty();
  }

  /** Whether the row, as read from a file, is one of these. */
  public boolean covers(RowKey row) {
    return isWholeJar()
        || (("." + row.benchmark()).endsWith("." + pattern.benchmark())
            && (pattern.mode().isEmpty() || pattern.mode().equals(row.mode()))
            && (pattern.threads() == 0 || pattern.threads() == row.threads())
            && paramsAsRead(pattern).equalsIgnoreCase(paramsAsRead(row)));
  }

  private static String paramsAsRead(RowKey row) {
    return row.params().entrySet().stream()
        .filter(param -> !param.getValue().isBlank())
        .map(param -> param.getKey() + "=" + param.getValue().strip())
        .collect(joining(" "));
  }

  @Override
  public String toString() {
    String rows = isWholeJar() ? "" : pattern + " in ";
    return side.name().isEmpty()
        ? pattern.toString()
        : rows + "the " + side.name() + " " + side.jar();
  }
}
