package dev.poolbench.advice;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.bench.Scheduling;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Rows that are derived from our own benchmarks' results, for ranking beside them. */
final class RankedRows {
  static final String BURST_SCORE = "Burst score";

  static final String MONITORED_SCORE = "Monitored burst score";

  static final String SCHEDULING_SCORE = "Scheduling score";

  static final String BURST = "Throughput.burst";

  static final String EXECUTE = "Submitters.execute";

  static final String CHILD = "BlockedParent.childStart";

  static final String CHILD_AFTER_CHAIN = "BlockedParent.childStartAfterChain";

  /**
   * The secondary rows that rank a benchmark. For open-loop load it is the p99: below capacity
   * every pool completes what arrives, so the score tells them apart no better than chance.
   */
  private static final Map<String, String> RANKED_BY =
      Map.of(EXECUTE, "p0.999", CHILD, "wait.mean", CHILD_AFTER_CHAIN, "wait.mean");

  private static final Map<String, String> SCORE_NAMES =
      Map.of(BURST, BURST_SCORE, "Monitored.burst", MONITORED_SCORE);

  private static final String CEILING = "plain threads";

  private RankedRows() {}

  /**
   * A run's primary rows, the burst and scheduling scores, the ceiling of plain threads, and the
   * tails of latency.
   */
  static List<Row> of(Run run) {
    List<Row> rows = new ArrayList<>(burstScores(run.primary()));
    rows.addAll(schedulingScores(run.primary()));
    for (Row row : run.primary()) {
      List<Row> ceilings =
          row.key().shortName().equals("PlainThreads.ceiling") ? ceilings(row, run) : List.of();
      if (ceilings.isEmpty()) {
        String metric = RANKED_BY.getOrDefault(row.key().shortName(), "total.p99");
        rows.add(run.secondary(row.key(), metric).orElse(row));
      } else {
        rows.addAll(ceilings);
      }
    }
    return rows;
  }

  static boolean isScore(RowKey key) {
    return SCORE_NAMES.containsValue(key.benchmark()) || key.benchmark().equals(SCHEDULING_SCORE);
  }

  static boolean isCeiling(Row row) {
    return row.key().param("pool").equals(CEILING);
  }

  /** Whether the cell is of the kind that this score is made from. */
  static boolean sumsUp(RowKey score, RowKey cell) {
    if (score.benchmark().equals(SCHEDULING_SCORE)) {
      return Scheduling.SET.contains(cell.shortName()) && score.params().equals(cell.params());
    }
    return score.benchmark().equals(SCORE_NAMES.get(cell.shortName()))
        && score.params().equals(cell.without(List.of("workers")).params());
  }

  /** The plain threads, as a contender in each burst with the same work. */
  private static List<Row> ceilings(Row plain, Run run) {
    return run.primary().stream()
        .map(Row::key)
        .filter(
            key ->
                key.shortName().equals(BURST)
                    && key.mode().equals(plain.key().mode())
                    && key.param("work").equals(plain.key().param("work")))
        .map(key -> key.with("pool", CEILING).with("queue", MeasuredPool.OWN_QUEUE))
        .distinct()
        .map(plain::withKey)
        .toList();
  }

  /**
   * The geometric mean of a burst with 1 and 2N submitters on N and 8N workers, where N is 2 on two
   * cores.
   */
  private static List<Row> burstScores(List<Row> rows) {
    Map<RowKey, Map<String, Row>> byContender = new LinkedHashMap<>();
    for (Row row : rows) {
      RowKey key = row.key();
      String score = SCORE_NAMES.get(key.shortName());
      if (score != null && key.param("workers").matches("\\d{1,6}")) {
        RowKey shared =
            new RowKey(score, "", key.mode(), 0, key.without(List.of("workers")).params());
        byContender
            .computeIfAbsent(shared, any -> new HashMap<>())
            .put(key.threads() + "x" + key.param("workers"), row);
      }
    }
    List<Row> scores = new ArrayList<>();
    byContender.forEach(
        (key, cells) -> {
          int n =
              cells.values().stream()
                  .mapToInt(row -> Integer.parseInt(row.key().param("workers")))
                  .filter(workers -> workers > 1)
                  .min()
                  .orElse(2);
          List<Row> four =
              Stream.of("1x" + n, "1x" + 8 * n, 2 * n + "x" + n, 2 * n + "x" + 8 * n)
                  .map(cells::get)
                  .filter(Objects::nonNull)
                  .toList();
          if (four.size() == 4) {
            scores.add(MeanRows.of(key, four));
          }
        });
    return scores;
  }

  /** The geometric mean of the scheduling set, for each contender that ran all of it. */
  private static List<Row> schedulingScores(List<Row> rows) {
    Map<RowKey, Map<String, Row>> byContender = new LinkedHashMap<>();
    for (Row row : rows) {
      RowKey key = row.key();
      if (Scheduling.SET.contains(key.shortName())) {
        // Of several counts of submitters, the suites' is the most for a burst and one for the
        // rest.
        Comparator<Row> bySubmitters = Comparator.comparingInt(it -> it.key().threads());
        byContender
            .computeIfAbsent(
                new RowKey(SCHEDULING_SCORE, "", key.mode(), 0, key.params()),
                any -> new TreeMap<>())
            .merge(
                key.shortName(),
                row,
                key.family().equals("Distinct")
                    ? BinaryOperator.maxBy(bySubmitters)
                    : BinaryOperator.minBy(bySubmitters));
      }
    }
    return byContender.entrySet().stream()
        .filter(set -> set.getValue().size() == Scheduling.SET.size())
        .map(set -> MeanRows.of(set.getKey(), List.copyOf(set.getValue().values())))
        .toList();
  }
}
