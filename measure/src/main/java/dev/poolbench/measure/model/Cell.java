package dev.poolbench.measure.model;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;

/**
 * One thing to measure: what a key selects in a jar. Where the key is empty, JMH's arguments
 * choose, so a cell may stand for several modes or for all that they select in the jar.
 *
 * @param side tells the jars of a comparison apart, even two that are one file; else empty
 */
public record Cell(String side, Path jar, RowKey key) {
  public static Cell wholeJar(String side, Path jar) {
    return new Cell(side, jar, RowKey.of("", 0));
  }

  public Cell narrowedTo(RowKey part) {
    return new Cell(side, jar, part);
  }

  /** Whether the row, as read from a file, is one that this cell stands for. */
  public boolean covers(RowKey row) {
    return key.benchmark().isEmpty()
        || (("." + row.benchmark()).endsWith("." + key.benchmark())
            && (key.mode().isEmpty() || key.mode().equals(row.mode()))
            && (key.threads() == 0 || key.threads() == row.threads())
            && asRead(key).equalsIgnoreCase(asRead(row)));
  }

  private static String asRead(RowKey row) {
    return row.params().entrySet().stream()
        .filter(param -> !param.getValue().isBlank())
        .map(param -> param.getKey() + "=" + param.getValue().strip())
        .collect(joining(" "));
  }

  @Override
  public String toString() {
    String part = key.benchmark().isEmpty() ? "" : key + " in ";
    return side.isEmpty() ? key.toString() : part + "the " + side + " " + jar;
  }
}
