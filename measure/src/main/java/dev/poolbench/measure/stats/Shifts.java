package dev.poolbench.measure.stats;

import dev.poolbench.measure.model.Series;
import java.util.ArrayList;
import java.util.List;

/** The steps and the creep in one series. */
final class Shifts {
  /** A slope is looked for once, and a step at each run, so a slope needs less evidence. */
  private static final double PRICE_OF_A_SLOPE = 0.7;

  /**
   * Noise misplaces a step of one standard deviation by up to so many runs; a greater one by less.
   */
  private static final double SLACK_OF_A_FAINT_STEP = 50;

  final Series series;
  private final Levels levels;
  private final double tolerance;
  private final List<Piece> pieces;
  private final List<Shift> found = new ArrayList<>();

  /** The tolerance is the logarithm of a ratio. */
  Shifts(Series series, double tolerance) {
    this.series = series;
    this.levels = Levels.of(series);
    this.tolerance = tolerance;
    pieces = withLines();
    find();
  }

  /** Oldest first. */
  List<Shift> all() {
    return found;
  }

  /** As the logarithm of a ratio of times. */
  double slowdown(Shift shift) {
    return slowdown(shift.ratio().log());
  }

  double slowdown(double riseInScore) {
    return series.unit().higherIsBetter() ? -riseInScore : riseInScore;
  }

  /** The fitted log score. */
  double at(int run) {
    Piece piece =
        pieces.stream()
            .takeWhile(it -> it.first() <= run)
            .reduce((one, later) -> later)
            .orElse(pieces.get(0));
    return piece.at(Math.max(piece.first(), Math.min(piece.last(), run)));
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
    for (int i = 1; i < pieces.size(); i++) {
      Piece left = pieces.get(i - 1);
      Piece right = pieces.get(i);
      Ratio jump =
          ratio(
              right.at(right.first()) - left.at(left.last()),
              variance(right) * right.varianceAt(right.first())
                  + variance(left) * left.varianceAt(left.last()));
      if (Math.abs(jump.log()) > tolerance && isSignificant(jump)) {
        addCreep(pieces.subList(stretch, i));
        found.add(
            new Shift(
                Shift.Kind.STEP,
                right.first(),
                right.first(),
                Math.exp(left.at(left.last())),
                jump));
        stretch = i;
      }
    }
    addCreep(pieces.subList(stretch, pieces.size()));
  }

  /**
   * Levels cut a ramp into stairs. A line takes their place where it fits as well for its price.
   */
  private List<Piece> withLines() {
    List<Piece> stairs = levels.pieces();
    List<Piece> merged = new ArrayList<>();
    int next = 0;
    while (next < stairs.size()) {
      int first = next++;
      Piece best = stairs.get(first);
      Piece all = best;
      double asStairs = cost(best);
      double mostSaved = 0;
      for (int last = first; last < stairs.size(); last++) {
        if (last > first) {
          all = all.and(stairs.get(last));
          asStairs += cost(stairs.get(last)) + levels.price();
        }
        double saved = asStairs - cost(all.asLine()) - PRICE_OF_A_SLOPE * levels.price();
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

  private double cost(Piece piece) {
    return piece.misfit() / (levels.noise() * levels.noise());
  }

  private void addCreep(List<Piece> stretch) {
    if (stretch.isEmpty()) {
      return;
    }
    Piece first = stretch.get(0);
    Piece last = stretch.get(stretch.size() - 1);
    double before = first.at(first.first());
    Ratio rise =
        ratio(
            last.at(last.last()) - before,
            stretch.size() == 1
                ? variance(first) * first.varianceOfRise()
                : variance(first) * first.varianceAt(first.first())
                    + variance(last) * last.varianceAt(last.last()));
    if (Math.abs(rise.log()) > tolerance && isSignificant(rise)) {
      int from = first.sloped() ? first.first() : stretch.get(1).first();
      found.add(
          new Shift(
              Shift.Kind.CREEP,
              from,
              last.sloped() ? last.last() : last.first(),
              Math.exp(before),
              rise));
    }
  }

  /** Of one run. A piece of odd runs may be noisier than the rest. */
  private double variance(Piece piece) {
    return Math.max(
        levels.noise() * levels.noise(), piece.misfit() / Math.max(1, piece.count() - 2));
  }

  private Ratio ratio(double log, double variance) {
    return new Ratio(log, Math.sqrt(variance), levels.freedom());
  }

  private static boolean isSignificant(Ratio ratio) {
    return ratio.low() > 1 || ratio.high() < 1;
  }
}
