package dev.poolbench.measure.model;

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

  @Override
  public String toString() {
    String part = key.benchmark().isEmpty() ? "" : key + " in ";
    return side.isEmpty() ? key.toString() : part + "the " + side + " " + jar;
  }
}
