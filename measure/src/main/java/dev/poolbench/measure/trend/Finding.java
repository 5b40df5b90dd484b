package dev.poolbench.measure.trend;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The changes at one run, or at a few neighbouring runs, which probably have one cause.
 *
 * @param run the one that most of them name
 * @param changes those that fail first, and then the largest
 */
public record Finding(int run, List<RowChange> changes) {
  /** Noise commonly misplaces a step by this many runs. */
  private static final int NEIGHBOURS = 2;

  /** In a move of many rows some steps are faint, and noise misplaces those further. */
  private static final int NEIGHBOURS_OF_MANY = 4;

  private static final int MANY = 5;

  /** Those that fail come first, and among them the newest. */
  static List<Finding> among(List<RowChange> all) {
    NavigableMap<Integer, List<RowChange>> byRun =
        all.stream().collect(groupingBy(it -> it.shift().run(), TreeMap::new, Collectors.toList()));
    List<Map.Entry<Integer, List<RowChange>>> busiestFirst =
        Map.copyOf(byRun).entrySet().stream()
            .sorted(Map.Entry.comparingByKey())
            .sorted(comparingInt(it -> -it.getValue().size()))
            .toList();
    List<Finding> findings = new ArrayList<>();
    for (Map.Entry<Integer, List<RowChange>> busiest : busiestFirst) {
      int run = busiest.getKey();
      if (byRun.containsKey(run)) {
        int reach = busiest.getValue().size() < MANY ? NEIGHBOURS : NEIGHBOURS_OF_MANY;
        Map<Integer, List<RowChange>> near = byRun.subMap(run - reach, true, run + reach, true);
        findings.add(
            new Finding(
                run,
                near.values().stream()
                    .flatMap(List::stream)
                    .sorted(
                        comparing((RowChange it) -> !it.fails()).thenComparing(it -> -it.size()))
                    .toList()));
        near.clear();
      }
    }
    findings.sort(comparing((Finding it) -> !it.fails()).thenComparing(it -> -it.run));
    return findings;
  }

  public boolean fails() {
    return changes.get(0).fails();
  }
}
