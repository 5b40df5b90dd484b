package dev.poolbench.measure.compare;

import static java.util.stream.Collectors.groupingBy;

import dev.poolbench.measure.model.PooledVariance;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Pools the variance over the rivals in one comparison. A few rounds say little of one ratio's
 * noise, which makes its interval wide, but all the rivals together say much more.
 */
public final class LikeRows {
  /**
   * Some contenders are noisier than others, so the rivals count for at most so many rounds of a
   * ratio's own.
   */
  private static final int MOST_BORROWED = 2;

  private LikeRows() {}

  /** The same rows, each with the variance of its comparison. */
  public static List<Row> pool(List<Row> rows, Contenders contenders) {
    Map<RowKey, PooledVariance> pooled = new HashMap<>();
    rows.stream()
        .collect(groupingBy(row -> contenders.conditionsOf(row.key())))
        .forEach((conditions, rivals) -> pooled.put(conditions, varianceOf(rivals)));
    return rows.stream()
        .map(
            row ->
                row.with(
                    pooled.getOrDefault(contenders.conditionsOf(row.key()), PooledVariance.NONE)))
        .toList();
  }

  /** With equal rounds, this is twice the residual variance of contenders by rounds. */
  private static PooledVariance varianceOf(List<Row> rivals) {
    double squares = 0;
    double pairFreedom = 0;
    int freedom = 0;
    for (int i = 1; i < rivals.size(); i++) {
      double most = 0;
      for (Row earlier : rivals.subList(0, i)) {
        if (Estimator.of(rivals.get(i), earlier) == Estimator.PAIRED) {
          Ratio own = Estimator.roundByRound(rivals.get(i), earlier);
          squares += own.freedom() * varianceInOneRound(own);
          pairFreedom += own.freedom();
          most = Math.max(most, own.freedom());
        }
      }
      // Of a row's ratios to the earlier ones, only one is independent of theirs to each other.
      freedom += (int) most;
    }
    return freedom == 0 ? PooledVariance.NONE : new PooledVariance(squares / pairFreedom, freedom);
  }

  /** A ratio that is noisier than its rivals keeps its own variance. */
  static Ratio steadied(Ratio own, PooledVariance rivals) {
    double borrowed = Math.min(MOST_BORROWED, rivals.freedom() - own.freedom());
    if (borrowed <= 0) {
      return own;
    }
    double freedom = own.freedom() + borrowed;
    double variance = varianceInOneRound(own);
    double blended = (own.freedom() * variance + borrowed * rivals.variance()) / freedom;
    return own.withError(Math.sqrt(Math.max(variance, blended) / (own.freedom() + 1)), freedom);
  }

  private static double varianceInOneRound(Ratio paired) {
    return paired.error() * paired.error() * (paired.freedom() + 1);
  }
}
