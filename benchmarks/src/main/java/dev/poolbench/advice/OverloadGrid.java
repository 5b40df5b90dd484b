package dev.poolbench.advice;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Grid;
import dev.poolbench.measure.report.Grid.Figure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Queues by policy under one load, with goodput, p99 and the share lost side by side.
 *
 * @param block for each policy, its ranked rows by contender
 */
record OverloadGrid(
    Run run, RowKey conditions, RowTable<Map.Entry<String, Map<String, Row>>> block) {
  private static final Comparator<String> POLICIES =
      RowTable.inOrder(
          "abort",
          "discard-oldest",
          "discard",
          "safe-discard-oldest",
          "safe-discard",
          "caller-runs",
          "safe-caller-runs",
          "block");

  /** One for each load that ran under several policies, those with a latency first. */
  static List<OverloadGrid> in(Run run, List<Row> ranked) {
    return ranked.stream()
        .filter(
            row -> !row.key().param("policy").isEmpty() && !WorkNames.isZero(row.key(), "capacity"))
        .collect(groupingBy(row -> row.key().without(List.of("pool", "queue", "policy"))))
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByKey(WorkNames.ORDER))
        .map(group -> of(run, group.getKey(), group.getValue()))
        .filter(grid -> grid.block.lines().size() > 1)
        .toList();
  }

  private static OverloadGrid of(Run run, RowKey conditions, List<Row> rows) {
    Map<String, Map<String, Row>> byPolicy = new TreeMap<>(POLICIES);
    for (Row row : rows) {
      byPolicy
          .computeIfAbsent(row.key().param("policy"), any -> new HashMap<>())
          .put(PoolResults.CONTENDERS.nameOf(row.key()), row);
    }
    return new OverloadGrid(
        run,
        conditions,
        RowTable.of(
            List.copyOf(byPolicy.entrySet()),
            policy -> policy.getValue().keySet(),
            Choice.SIMPLEST_FIRST));
  }

  Grid grid() {
    List<Row> all =
        block.lines().stream().flatMap(policy -> policy.getValue().values().stream()).toList();
    return new Grid(
        "Queues by policy",
        "%s. Each cell has the tasks completed a second%s and the share that was rejected or discarded."
            .formatted(
                WorkNames.capitalised(
                    hasLatency()
                        ? WorkNames.load(conditions)
                        : "a flood of " + WorkNames.load(conditions)),
                hasLatency() ? ", their p99," : ""),
        Stream.concat(Stream.of("policy"), block.columns().stream()).toList(),
        block.lines().stream()
            .map(
                policy ->
                    Grids.line(
                        policy.getKey(),
                        policy.getValue(),
                        block.columns(),
                        row -> figures(row, all)))
            .toList(),
        List.of());
  }

  private boolean hasLatency() {
    return !conditions.isPrimary();
  }

  /** Each policy has a price, so the prices are shaded: a long wait, or a loss. */
  private List<Figure> figures(Row row, List<Row> all) {
    Row goodput = run.secondary(row.key(), "").orElse(row);
    List<Figure> figures = new ArrayList<>();
    if (hasLatency()) {
      double longest =
          all.stream().mapToDouble(it -> it.in(row.unit()).score()).max().orElseThrow();
      figures.add(new Figure(Grids.brief(goodput), 0, Grids.interval(goodput)));
      figures.add(new Figure(Grids.brief(row), -row.score() / longest, Grids.interval(row)));
    } else {
      figures.add(Grids.shaded(goodput, all));
    }
    figures.add(
        lost(row)
            .map(share -> new Figure(Figures.percent(share) + " lost", -share / 100, ""))
            .orElse(Figure.NOT_MEASURED));
    return figures;
  }

  private Optional<Double> lost(Row row) {
    return PoolResults.lost(run, row.key());
  }

  /** Sets the first policy that loses tasks against the first that loses none. */
  Optional<String> tradeOff(String preferred) {
    String contender = block.columns().contains(preferred) ? preferred : block.columns().get(0);
    List<Row> rows =
        block.lines().stream()
            .flatMap(policy -> Stream.ofNullable(policy.getValue().get(contender)))
            .toList();
    Optional<Row> lossy =
        rows.stream().filter(row -> lost(row).filter(share -> share > 0).isPresent()).findFirst();
    Optional<Row> lossless =
        rows.stream().filter(row -> lost(row).filter(share -> share == 0).isPresent()).findFirst();
    if (lossy.isEmpty() || lossless.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "Under a brief overload, %s with %s loses %s of the tasks at %s, and with %s none at %s."
            .formatted(
                contender,
                lossy.get().key().param("policy"),
                Figures.percent(lost(lossy.get()).orElseThrow()),
                score(lossy.get()),
                lossless.get().key().param("policy"),
                score(lossless.get())));
  }

  private String score(Row row) {
    return (hasLatency() ? "a p99 of " : "") + Grids.brief(row);
  }
}
