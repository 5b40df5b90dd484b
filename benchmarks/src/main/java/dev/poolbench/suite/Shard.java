package dev.poolbench.suite;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.bench.Scheduling;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.schedule.Plan;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One of several parts of a plan, for a machine of its own. Counted from 1. */
public record Shard(int index, int count) {
  public Shard {
    if (index < 1 || index > count) {
      throw new BadInputException(
          "--shard needs I/N with I from 1 to N, not " + index + "/" + count);
    }
  }

  public static Shard parse(String text) {
    if (!text.matches("\\d{1,4}/\\d{1,4}")) {
      throw new BadInputException("--shard needs I/N, such as 2/4, not '" + text + "'");
    }
    String[] numbers = text.split("/", 2);
    return new Shard(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
  }

  /** Deals out whole comparisons, largest first, each to the shard that has least so far. */
  public Plan of(Plan whole) {
    Map<String, List<RowKey>> comparisons =
        whole.selections().stream()
            .map(Selection::pattern)
            .collect(groupingBy(Shard::comparison, TreeMap::new, Collectors.toList()));
    int[] loads = new int[count];
    Set<RowKey> ours = new HashSet<>();
    for (List<RowKey> rows :
        comparisons.values().stream()
            .sorted(Comparator.comparing(group -> -group.size()))
            .toList()) {
      int lightest =
          IntStream.range(0, count).boxed().min(Comparator.comparing(i -> loads[i])).orElseThrow();
      loads[lightest] += rows.size();
      if (lightest == index - 1) {
        ours.addAll(rows);
      }
    }
    return new Plan(
        whole.selections().stream().filter(it -> ours.contains(it.pattern())).toList(),
        whole.rounds(),
        whole.failFast());
  }

  private static String comparison(RowKey row) {
    if (Scheduling.SET.contains(row.shortName())) {
      return "the scheduling set";
    }
    // Several numbers of workers make up one burst score.
    Map<String, String> conditions =
        row.without(ComparisonRules.CHOICES).without(List.of("workers")).params();
    return (row.family().equals("PlainThreads")
            ? "burst of Throughput"
            : row.method() + " of " + row.family())
        + conditions;
  }
}
