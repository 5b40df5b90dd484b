package dev.poolbench.measure.trend;

import dev.poolbench.measure.compare.Ratio;
import java.util.ArrayList;
import java.util.List;

/** The steps and the creep in one series. */
final class RowShifts {
  /** A slope is looked for once, and a step at each run, so a slope needs less evidence. */
  private static final double PENALTY_OF_A_SLOPE = 0.7;

  /**
   * Noise can misplace a step of one standard deviation by this many runs, and a larger step by
   * fewer.
   */
  private static final double SLACK_OF_A_FAINT_STEP = 50;

  final Series series;
  private final LevelFit levels;
  private final Tolerance tolerance;
  private final List<FittedSegment> segments;
  private final List<Shift> found = new ArrayList<>();

  RowShifts(Series series, Tolerance tolerance) {
    this.series = series;
    this.levels = LevelFit.of(series);
    this.tolerance = tolerance;
    segments = withLines();
    find();
  }

  /** Oldest first. */
  List<Shift> all() {
    return found;
  }

  /** How much slower the shift made the row, as the logarithm of a ratio of times. */
  double slowdown(Shift shift) {
    return slowdown(shift.ratio().log());
  }

  double slowdown(double riseInScore) {
    return series.unit().higherIsBetter() ? -riseInScore : riseInScore;
  }

  /** The fitted log score. */
  double at(int run) {
    FittedSegment segment =
        segments.stream()
            .takeWhile(it -> it.first() <= run)
            .reduce((one, later) -> later)
            .orElse(segments.get(0));
    return segment.at(Math.max(segment.first(), Math.min(segment.last(), run)));
  }

  /** How many of the series' points come before this run. */
  int indexOf(int run) {
    return (int) series.points().stream().takeWhile(point -> point.run() < run).count();
  }

  /** By how many points noise may have misplaced the shift. */
  int slack(Shift shift) {
    return (int) (SLACK_OF_A_FAINT_STEP * Math.pow(levels.noise() / shift.ratio().log(), 2));
  }

  boolean mayBeAt(Shift shift, int run) {
    int index = indexOf(run);
    return index >= indexOf(shift.run()) - slack(shift)
        && index <= indexOf(shift.until()) + slack(shift);
  }

  private void find() {
    int stretch = 0;
    for (int i = 1; i < segments.size(); i++) {
      FittedSegment left = segments.get(i - 1);
      FittedSegment right = segments.get(i);
      Ratio jump =
          ratio(
              right.at(right.first()) - left.at(left.last()),
              variance(right) * right.varianceAt(right.first())
                  + variance(left) * left.varianceAt(left.last()));
      if (tolerance.isExceededBy(jump.log()) && isSignificant(jump)) {
        addCreep(segments.subList(stretch, i));
        found.add(
            new Shift(
                Shift.Shape.STEP,
                right.first(),
                right.first(),
                Math.exp(left.at(left.last())),
                jump));
        stretch = i;
      }
    }
    addCreep(segments.subList(stretch, segments.size()));
  }

  /**
   * A fit of levels splits a ramp into many small steps. One line replaces them where its penalised
   * cost is lower.
   */
  private List<FittedSegment> withLines() {
    List<FittedSegment> stairs = levels.segments();
    List<FittedSegment> merged = new ArrayList<>();
    int next = 0;
    while (next < stairs.size()) {
      int first = next++;
      FittedSegment best = stairs.get(first);
      FittedSegment all = best;
      double asStairs = cost(best);
      double mostSaved = 0;
      for (int last = first; last < stairs.size(); last++) {
        if (last > first) {
          all = all.and(stairs.get(last));
          asStairs += cost(stairs.get(last)) + levels.penalty();
        }
        double saved = asStairs - cost(all.asLine()) - PENALTY_OF_A_SLOPE * levels.penalty();
        if (saved > mostSaved) {
          mostSaved = saved;
          best = all.asLine();
          next = last + 1;
        }
      }
      merged.add(best);
    }
    return merged;
  }

  private double cost(FittedSegment segment) {
    return segment.misfit() / (levels.noise() * levels.noise());
  }

  private void addCreep(List<FittedSegment> stretch) {
    if (stretch.isEmpty()) {
      return;
    }
    FittedSegment first = stretch.get(0);
    FittedSegment last = stretch.get(stretch.size() - 1);
    double before = first.at(first.first());
    Ratio rise =
        ratio(
            last.at(last.last()) - before,
            stretch.size() == 1
                ? variance(first) * first.varianceOfRise()
                : variance(first) * first.varianceAt(first.first())
                    + variance(last) * last.varianceAt(last.last()));
    if (tolerance.isExceededBy(rise.log()) && isSignificant(rise)) {
      int from = first.sloped() ? first.first() : stretch.get(1).first();
      found.add(
          new Shift(
              Shift.Shape.CREEP,
              from,
              last.sloped() ? last.last() : last.first(),
              Math.exp(before),
              rise));
    }
  }

  /** The variance of one run. A segment of outliers may be noisier than the rest. */
  private double variance(FittedSegment segment) {
    return Math.max(
        levels.noise() * levels.noise(), segment.misfit() / Math.max(1, segment.count() - 2));
  }

  private Ratio ratio(double log, double variance) {
    return new Ratio(log, Math.sqrt(variance), levels.freedom());
  }

  private static boolean isSignificant(Ratio ratio) {
    return ratio.low() > 1 || ratio.high() < 1;
  }
}
