package dev.poolbench.advice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.poolbench.measure.compare.Estimator;
import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.Advice.Quote;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The contenders in one benchmark under the same conditions.
 *
 * @param rows by the contender's name
 * @param lossy the percentage lost by each contender whose latency is flattered by losing tasks
 */
record KindOfWork(
    String name, RowKey conditions, Map<String, Row> rows, Map<String, Double> lossy) {
  /** In percentage points more than a rival loses. A lost task has no latency. */
  private static final double NOTABLE_LOSS = 5;

  /** In the order of showing. Bounded queues are left to the grids, unless there are no others. */
  static List<KindOfWork> in(Run run, List<Row> ranked) {
    List<Row> usable =
        ranked.stream()
            .filter(row -> row.score() > 0 && row.unit().kind() != Unit.Kind.OTHER)
            .toList();
    List<Ranking> all =
        Ranking.of(usable, PoolResults.CONTENDERS).stream()
            .filter(it -> it.entries().size() > 1)
            .toList();
    boolean anyUnbounded = all.stream().anyMatch(KindOfWork::isUnbounded);
    List<Ranking> shown =
        all.stream()
            .filter(it -> isUnbounded(it) == anyUnbounded && !isSummedUp(it, all))
            .sorted(Comparator.comparing(Ranking::conditions, WorkNames.ORDER))
            .toList();
    List<RowKey> keys = shown.stream().map(Ranking::conditions).toList();
    return shown.stream().map(it -> of(WorkNames.among(it.conditions(), keys), it, run)).toList();
  }

  private static KindOfWork of(String name, Ranking ranking, Run run) {
    Map<String, Row> rows = new TreeMap<>(Choice.SIMPLEST_FIRST);
    Map<String, Double> lost = new TreeMap<>(Choice.SIMPLEST_FIRST);
    for (Ranking.Entry entry : ranking.entries()) {
      rows.put(entry.name(), entry.row());
      lost.put(entry.name(), PoolResults.lost(run, entry.row().key()).orElse(0.0));
    }
    double least = Collections.min(lost.values());
    lost.values()
        .removeIf(share -> ranking.conditions().isPrimary() || share <= least + NOTABLE_LOSS);
    return new KindOfWork(name, ranking.conditions(), rows, lost);
  }

  private static boolean isUnbounded(Ranking ranking) {
    return WorkNames.isZero(ranking.conditions(), "capacity");
  }

  /** A burst score speaks for those of its cells that have no further contenders. */
  private static boolean isSummedUp(Ranking cell, List<Ranking> all) {
    return all.stream()
        .filter(score -> !score.conditions().benchmark().equals(RankedRows.SCHEDULING_SCORE))
        .filter(score -> RankedRows.sumsUp(score.conditions(), cell.conditions()))
        .anyMatch(score -> namesIn(score).containsAll(namesIn(cell)));
  }

  private static Set<String> namesIn(Ranking ranking) {
    return ranking.entries().stream().map(Ranking.Entry::name).collect(toSet());
  }

  /** The kinds in which both can be compared, less any score that would count one of them twice. */
  static List<KindOfWork> sharedBy(String one, String other, List<KindOfWork> all) {
    List<KindOfWork> shared =
        all.stream().filter(kind -> kind.compares(one) && kind.compares(other)).toList();
    return shared.stream()
        .filter(
            score ->
                shared.stream()
                    .noneMatch(cell -> RankedRows.sumsUp(score.conditions, cell.conditions)))
        .toList();
  }

  boolean compares(String contender) {
    return rows.containsKey(contender) && !lossy.containsKey(contender);
  }

  Row row(String contender) {
    return requireNonNull(rows.get(contender));
  }

  Quote speedOf(String contender, String against) {
    Ratio ratio = Estimator.ratio(row(contender), row(against));
    return new Quote(
        name, contender, against, row(against).unit().higherIsBetter() ? ratio : ratio.inverse());
  }
}
