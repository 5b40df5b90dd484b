package dev.poolbench.measure.model;

import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What identifies a result across files. The letter case of parameter names does not count, since
 * it is part of a CSV header.
 *
 * @param metric the name of a secondary result, or empty for the primary one
 */
public record RowKey(
    String benchmark,
    String metric,
    String mode,
    int threads,
    NavigableMap<String, String> params) {
  public static final String SAMPLE_MODE = "sample";

  public static NavigableMap<String, String> newParams() {
    return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  }

  /** A key that leaves the mode open, and has no parameters yet. */
  public static RowKey of(String benchmark, int threads) {
    return new RowKey(benchmark, "", "", threads, newParams());
  }

  /** Drops the package: {@code a.b.Class.method} becomes {@code Class.method}. */
  public static String shorten(String benchmark) {
    return benchmark.substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1);
  }

  /** The benchmark's class, without its package. */
  public String family() {
    return shorten(benchmark).split("\\.", 2)[0];
  }

  public String method() {
    return benchmark.substring(benchmark.lastIndexOf('.') + 1);
  }

  /** Whether JMH timed single calls, which gives percentiles. */
  public boolean isSampled() {
    return mode.equals(SAMPLE_MODE);
  }

  public boolean isPrimary() {
    return metric.isEmpty();
  }

  /** The name as JMH writes it. */
  public String fullName() {
    return isPrimary() ? benchmark : benchmark + ":" + metric;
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
    StringJoiner text = new StringJoiner(" ");
    params.forEach((name, value) -> text.add(name + "=" + value));
    return text.toString();
  }

  /** The thread count and the parameters. A count of 0 stands for several, or is unknown. */
  public String conditions() {
    return ((threads == 0 ? "" : "threads=" + threads) + " " + paramText()).strip();
  }

  public RowKey with(String name, String value) {
    RowKey copy = without(List.of());
    copy.params.put(name, value);
    return copy;
  }

  public RowKey without(Collection<String> names) {
    NavigableMap<String, String> kept = new TreeMap<>(params);
    names.forEach(kept::remove);
    return new RowKey(benchmark, metric, mode, threads, kept);
  }

  public RowKey withMode(String other) {
    return new RowKey(benchmark, metric, other, threads, params);
  }

  public RowKey withMetric(String label) {
    return new RowKey(benchmark, label, mode, threads, params);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowKey key
        && benchmark.equals(key.benchmark)
        && metric.equals(key.metric)
        && mode.equals(key.mode)
        && threads == key.threads
        && params.equals(key.params);
  }

  @Override
  public int hashCode() {
    int hash = Objects.hash(benchmark, metric, mode, threads);
    for (String value : params.values()) {
      hash = 1_000_003 * hash + value.hashCode();
    }
    return hash;
  }

  @Override
  public String toString() {
    return (shortName() + " " + conditions()).strip();
  }
}
