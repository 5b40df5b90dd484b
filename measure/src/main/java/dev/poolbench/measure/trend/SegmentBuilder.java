package dev.poolbench.measure.trend;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Gathers a series' runs into segments, by the levels that they were given. */
final class SegmentBuilder {
  private static final int FEWEST_AT_AN_EDGE = 3;
  private static final int FEWEST_WITHIN_A_LEVEL = 5;

  private final Series series;
  private final double[] values;
  private final double[] levels;

  /** The level of an outlier is NaN. */
  SegmentBuilder(Series series, double[] values, double[] levels) {
    this.series = series;
    this.values = values;
    this.levels = levels;
  }

  /** The segments without any outlier, from which the noise is estimated. */
  List<FittedSegment> regular() {
    return gather(/* withOneSidedStretches= */ false);
  }

  List<FittedSegment> segments() {
    return gather(/* withOneSidedStretches= */ true);
  }

  private List<FittedSegment> gather(boolean withOneSidedStretches) {
    List<FittedSegment> segments = new ArrayList<>();
    double open = Double.NaN;
    int end = 0;
    while (end < values.length) {
      int start = end;
      while (end < values.length && Double.compare(levels[end], levels[start]) == 0) {
        end++;
      }
      FittedSegment segment =
          IntStream.range(start, end)
              .mapToObj(i -> FittedSegment.of(series.points().get(i).run(), values[i]))
              .reduce(FittedSegment::and)
              .orElseThrow();
      if (levels[start] == open) {
        segments.add(segments.remove(segments.size() - 1).and(segment));
      } else if (!Double.isNaN(levels[start])
          || (withOneSidedStretches && isOneSidedStretch(start, end))) {
        segments.add(segment);
        open = levels[start];
      }
    }
    return segments;
  }

  /**
   * Whether these outliers all lie on one side of the level before them. A steep ramp, or a
   * slowdown that adds noise, looks like that.
   */
  private boolean isOneSidedStretch(int start, int end) {
    if (start == 0) {
      return false;
    }
    double before = levels[start - 1];
    boolean comesBack = end < values.length && levels[end] == before;
    return end - start >= (comesBack ? FEWEST_WITHIN_A_LEVEL : FEWEST_AT_AN_EDGE)
        && IntStream.range(start, end).allMatch(i -> values[i] > before == values[start] > before);
  }
}
