package dev.poolbench.measure.stats;

import dev.poolbench.measure.model.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Gathers a series' runs into pieces, by the levels that they were given. */
final class Runs {
  private static final int FEWEST_AT_AN_EDGE = 3;
  private static final int FEWEST_WITHIN_A_LEVEL = 5;

  private final Series series;
  private final double[] values;
  private final double[] levels;

  /** The level of an odd run is NaN. */
  Runs(Series series, double[] values, double[] levels) {
    this.series = series;
    this.values = values;
    this.levels = levels;
  }

  /** Without any odd run. */
  List<Piece> regular() {
    return gather(/* withDepartures= */ false);
  }

  List<Piece> pieces() {
    return gather(/* withDepartures= */ true);
  }

  private List<Piece> gather(boolean withDepartures) {
    List<Piece> pieces = new ArrayList<>();
    double open = Double.NaN;
    int end = 0;
    while (end < values.length) {
      int start = end;
      while (end < values.length && Double.compare(levels[end], levels[start]) == 0) {
        end++;
      }
      Piece piece =
          IntStream.range(start, end)
              .mapToObj(i -> Piece.of(series.points().get(i).run(), values[i]))
              .reduce(Piece::and)
              .orElseThrow();
      if (levels[start] == open) {
        pieces.add(pieces.remove(pieces.size() - 1).and(piece));
      } else if (!Double.isNaN(levels[start]) || (withDepartures && isDeparture(start, end))) {
        pieces.add(piece);
        open = levels[start];
      }
    }
    return pieces;
  }

  /**
   * A steep ramp, or a slowdown that adds noise, has no level. Yet all its runs lie on one side.
   */
  private boolean isDeparture(int start, int end) {
    if (start == 0) {
      return false;
    }
    double before = levels[start - 1];
    boolean comesBack = end < values.length && levels[end] == before;
    return end - start >= (comesBack ? FEWEST_WITHIN_A_LEVEL : FEWEST_AT_AN_EDGE)
        && IntStream.range(start, end).allMatch(i -> values[i] > before == values[start] > before);
  }
}
