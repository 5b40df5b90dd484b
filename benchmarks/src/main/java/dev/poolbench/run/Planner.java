package dev.poolbench.run;

import static java.util.stream.Collectors.joining;

import dev.poolbench.bench.Cell;
import dev.poolbench.bench.Combinations;
import dev.poolbench.bench.Values;
import dev.poolbench.results.BadInputException;
import dev.poolbench.results.RowKey;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Turns a command line into cells. JMH itself cannot skip a combination of parameters. */
public final class Planner {
  private static final int MOST_CELLS = 10_000;

  private final Options options;
  private final Map<String, List<String>> given;
  private final Set<Cell> cells = new LinkedHashSet<>();
  private final Set<String> skipped = new LinkedHashSet<>();

  private Planner(JmhArguments arguments) {
    options = arguments.options();
    given = arguments.params();
  }

  /**
   * Plans a suite, narrowed by the user's patterns and with the user's parameter values in place of
   * its own. Without a suite, plans every combination, as JMH would.
   */
  public static Plan plan(JmhArguments arguments, @Nullable Suite suite) {
    return new Planner(arguments).plan(suite);
  }

  private Plan plan(@Nullable Suite suite) {
    Set<BenchmarkListEntry> selected = find(options.getIncludes(), options.getExcludes());
    if (selected.isEmpty()) {
      throw new BadInputException(
          "no benchmark matches "
              + String.join(" ", options.getIncludes())
              + "; there are "
              + find(List.of(), List.of()).stream()
                  .map(entry -> RowKey.shorten(entry.getUsername()))
                  .collect(joining(", ")));
    }
    checkParams(selected);
    for (Grid grid : suite == null ? List.of(new Grid("", Map.of())) : suite.grids()) {
      selected.stream()
          .filter(entry -> Pattern.compile(grid.benchmark()).matcher(entry.getUsername()).find())
          .forEach(entry -> add(entry, grid));
    }
    if (cells.isEmpty()) {
      throw new BadInputException(
          "nothing to run: "
              + (skipped.isEmpty()
                  ? "the suite has no such benchmark"
                  : String.join("; ", skipped)));
    }
    int forks = suite == null ? selected.iterator().next().getForks().get() : suite.rounds();
    return new Plan(List.copyOf(cells), skipped, Math.max(1, options.getForkCount().orElse(forks)));
  }

  private void checkParams(Set<BenchmarkListEntry> selected) {
    Set<String> known = new TreeSet<>();
    selected.forEach(entry -> known.addAll(entry.getParams().get().keySet()));
    given.forEach(
        (name, values) -> {
          if (!known.contains(name)) {
            throw new BadInputException(
                "unknown parameter '%s'; the selected benchmarks take %s"
                    .formatted(name, String.join(", ", known)));
          }
          try {
            values.forEach(value -> Values.check(name, value));
          } catch (IllegalArgumentException e) {
            throw new BadInputException("-p " + name + ": " + e.getMessage());
          }
        });
  }

  private void add(BenchmarkListEntry entry, Grid grid) {
    Cell bare = new Cell(entry.getUsername(), 1, new TreeMap<>());
    List<Cell> product =
        threads(bare, grid).stream()
            .map(n -> new Cell(bare.benchmark(), n, bare.params()))
            .toList();
    for (Map.Entry<String, String[]> param : entry.getParams().get().entrySet()) {
      String name = param.getKey();
      List<String> values =
          given.getOrDefault(name, grid.values().getOrDefault(name, List.of(param.getValue())));
      if ((long) product.size() * values.size() > MOST_CELLS) {
        throw new BadInputException("more than " + MOST_CELLS + " combinations of parameters");
      }
      product = product.stream().flatMap(c -> values.stream().map(v -> c.with(name, v))).toList();
    }
    for (Cell asked : product) {
      Combinations.Ruling ruling = Combinations.rule(asked);
      ruling.cell().ifPresent(cells::add);
      if (!ruling.reason().isEmpty()) {
        skipped.add(asked.family() + ": " + ruling.reason());
      }
    }
  }

  private List<Integer> threads(Cell cell, Grid grid) {
    if (options.getThreads().hasValue()) {
      int threads = options.getThreads().get();
      return List.of(threads == Threads.MAX ? Runtime.getRuntime().availableProcessors() : threads);
    }
    List<String> inGrid = grid.values().get(Grid.THREADS);
    return inGrid == null
        ? Combinations.defaultThreads(cell)
        : inGrid.stream().map(Integer::valueOf).toList();
  }

  private static Set<BenchmarkListEntry> find(List<String> includes, List<String> excludes) {
    return BenchmarkList.defaultList()
        .find(
            OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT),
            includes,
            excludes);
  }
}
