package dev.poolbench.bench;

import static java.util.stream.Collectors.joining;

import java.util.NavigableMap;
import java.util.TreeMap;

/** One benchmark with one thread count and one value for each parameter: a row of the results. */
public record Cell(String benchmark, int threads, NavigableMap<String, String> params) {
  /** The benchmark's class, without its package. */
  public String family() {
    String className = benchmark.substring(0, benchmark.lastIndexOf('.'));
    return className.substring(className.lastIndexOf('.') + 1);
  }

  public String method() {
    return benchmark.substring(benchmark.lastIndexOf('.') + 1);
  }

  public Cell with(String param, String value) {
    NavigableMap<String, String> changed = new TreeMap<>(params);
    changed.put(param, value);
    return new Cell(benchmark, threads, changed);
  }

  /** A parameter's value, or an empty string if the benchmark has no such parameter. */
  public String param(String name) {
    return params.getOrDefault(name, "");
  }

  @Override
  public String toString() {
    return family()
        + "."
        + method()
        + " threads="
        + threads
        + params.entrySet().stream().map(param -> " " + param).collect(joining());
  }
}
