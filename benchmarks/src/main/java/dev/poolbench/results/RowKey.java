package dev.poolbench.results;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What identifies a result across files.
 *
 * @param metric the name of a secondary result, or empty for the primary one
 */
public record RowKey(
    String benchmark,
    String metric,
    String mode,
    int threads,
    NavigableMap<String, String> params) {

  /** Drops the package: {@code a.b.Class.method} becomes {@code Class.method}. */
  public static String shorten(String benchmark) {
    return benchmark.substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1);
  }

  public boolean isPrimary() {
    return metric.isEmpty();
  }

  /** The benchmark's short name, with the metric if there is one. */
  public String shortName() {
    return shorten(benchmark) + (isPrimary() ? "" : ":" + metric);
  }

  /** A parameter's value, or an empty string if the row has no such parameter. */
  public String param(String name) {
    return params.getOrDefault(name, "");
  }

  /** The parameters, as {@code name=value} with spaces between. */
  public String paramText() {
    return params.entrySet().stream().map(Object::toString).collect(joining(" "));
  }

  public RowKey without(Collection<String> names) {
    NavigableMap<String, String> kept = new TreeMap<>(params);
    names.forEach(kept::remove);
    return new RowKey(benchmark, metric, mode, threads, kept);
  }

  public RowKey withMetric(String other) {
    return new RowKey(benchmark, other, mode, threads, params);
  }

  @Override
  public String toString() {
    return (shortName() + " threads=" + threads + " " + paramText()).strip();
  }
}
