package dev.poolbench.suite;

import static java.util.stream.Collectors.joining;

import dev.poolbench.bench.Shifting;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.JmhArguments;
import dev.poolbench.measure.run.schedule.Plan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.options.Options;

/** Turns a command line into rows. JMH itself cannot skip a combination of parameters. */
public final class Planner {
  private static final int MOST_ROWS = 10_000;

  private final Options options;
  private final Map<String, List<String>> given;
  private final Set<RowKey> rows = new LinkedHashSet<>();
  private final Set<String> skipped = new LinkedHashSet<>();

  public Planner(JmhArguments arguments) {
    options = arguments.options();
    given = arguments.params();
  }

  /**
   * Plans a suite, narrowed by the user's patterns and with the user's parameter values in place of
   * its own. Without a suite, plans every combination, as JMH would.
   */
  public Plan plan(@Nullable Suite suite) {
    Set<BenchmarkListEntry> selected =
        JmhArguments.find(options.getIncludes(), options.getExcludes());
    // It takes a quarter of an hour, so a pattern that matches everything does not ask for it.
    Predicate<BenchmarkListEntry> shifting =
        entry -> entry.getUserClassQName().equals(Shifting.class.getName());
    if (!selected.stream().allMatch(shifting)
        && !String.join(" ", options.getIncludes()).contains("Shifting")) {
      selected.removeIf(shifting);
    }
    if (selected.isEmpty()) {
      throw new BadInputException(
          "no benchmark matches "
              + String.join(" ", options.getIncludes())
              + "; there are "
              + JmhArguments.find(List.of(), List.of()).stream()
                  .map(entry -> RowKey.shorten(entry.getUsername()))
                  .collect(joining(", ")));
    }
    checkParams(selected);
    for (ParameterGrid grid :
        suite == null ? List.of(new ParameterGrid("", Map.of())) : suite.grids()) {
      selected.stream()
          .filter(entry -> Pattern.compile(grid.benchmark()).matcher(entry.getUsername()).find())
          .forEach(entry -> add(entry, grid));
    }
    if (rows.isEmpty()) {
      throw new BadInputException(
          "nothing to run: "
              + (skipped.isEmpty()
                  ? "the suite has no such benchmark"
                  : String.join("; ", skipped)));
    }
    int forks =
        suite == null
            ? selected.iterator().next().getForks().orElse(Defaults.MEASUREMENT_FORKS)
            : suite.rounds();
    return new Plan(
        rows.stream().map(key -> Side.thisJar().select(key)).toList(),
        Math.max(1, options.getForkCount().orElse(forks)),
        options.shouldFailOnError().orElse(false));
  }

  /** Why the plan leaves out combinations that were asked for. */
  public Set<String> skipped() {
    return skipped;
  }

  private void checkParams(Set<BenchmarkListEntry> selected) {
    Set<String> known = new TreeSet<>();
    selected.forEach(entry -> known.addAll(entry.getParams().orElse(Map.of()).keySet()));
    given.forEach(
        (name, values) -> {
          if (!known.contains(name)) {
            throw new BadInputException(
                "unknown parameter '%s'; the selected benchmarks take %s"
                    .formatted(name, String.join(", ", known)));
          }
          try {
            values.forEach(value -> ParameterValues.check(name, value));
          } catch (IllegalArgumentException e) {
            throw new BadInputException("-p " + name + ": " + e.getMessage());
          }
        });
  }

  private void add(BenchmarkListEntry entry, ParameterGrid grid) {
    List<RowKey> product =
        threads(RowKey.of(entry.getUsername(), 1), grid).stream()
            .map(n -> RowKey.of(entry.getUsername(), n))
            .toList();
    for (Map.Entry<String, String[]> param : entry.getParams().orElse(Map.of()).entrySet()) {
      String name = param.getKey();
      List<String> usual =
          name.equals("pool") ? ParameterValues.USUAL_POOLS : List.of(param.getValue());
      List<String> values = given.getOrDefault(name, grid.values().getOrDefault(name, usual));
      if ((long) product.size() * values.size() > MOST_ROWS) {
        throw new BadInputException("more than " + MOST_ROWS + " combinations of parameters");
      }
      product = product.stream().flatMap(c -> values.stream().map(v -> c.with(name, v))).toList();
    }
    for (RowKey asked : product) {
      ValidCombinations.Resolution resolution = ValidCombinations.resolve(asked);
      resolution.row().ifPresent(rows::add);
      if (!resolution.reason().isEmpty()) {
        skipped.add(asked.family() + ": " + resolution.reason());
      }
    }
  }

  private List<Integer> threads(RowKey row, ParameterGrid grid) {
    if (options.getThreads().hasValue()) {
      int threads = options.getThreads().get();
      return List.of(threads == Threads.MAX ? Runtime.getRuntime().availableProcessors() : threads);
    }
    List<String> inGrid = grid.values().get(ParameterGrid.THREADS);
    return inGrid == null
        ? ValidCombinations.defaultThreads(row)
        : inGrid.stream().map(Integer::valueOf).toList();
  }
}
