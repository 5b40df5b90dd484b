package dev.poolbench.measure.model;

import java.io.File;
import java.nio.file.Path;

/**
 * A jar whose benchmarks are measured.
 *
 * @param name tells the jars of a comparison apart, even two that are one file; empty in a suite
 */
public record Side(String name, Path jar) {
  /** The jar that this JVM runs from. */
  public static Side thisJar() {
    return new Side(
        "", Path.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)[0]));
  }

  /** Whatever JMH's arguments select in the jar. */
  public Selection allRows() {
    return select(RowKey.of("", 0));
  }

  public Selection select(RowKey pattern) {
    return new Selection(this, pattern);
  }
}
