package dev.poolbench.measure.stats;

import dev.poolbench.measure.model.Series;
import java.util.ArrayList;
import java.util.List;

/** Finds the steps and the creep in one series. */
final class Shifts {
  /** A slope is looked for once, and a step at each run, so a slope needs less evidence. */
  private static final double PRICE_OF_A_SLOPE = 0.7;

  private final Levels levels;
  private final double tolerance;
  private final List<Shift> found = new ArrayList<>();

  private Shifts(Levels levels, double tolerance) {
    this.levels = levels;
    this.tolerance = tolerance;
  }

  /** Oldest first. The tolerance is the logarithm of a ratio. */
  static List<Shift> in(Series series, double tolerance) {
    return series.points().size() < Levels.FEWEST_RUNS
        ? List.of()
        : new Shifts(Levels.of(series), tolerance).find();
  }

  private List<Shift> find() {
    List<Piece> pieces = withLines();
    int stretch = 0;
    for (int i = 1; i < pieces.size(); i++) {
      Piece left = pieces.get(i - 1);
      Piece right = pieces.get(i);
      Ratio jump =
          ratio(
              right.at(right.first()) - left.at(left.last()),
              right.varianceAt(right.first()) + left.varianceAt(left.last()));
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
    return found;
  }

  /**
   * Levels cut a ramp into stairs. A line takes their place where it fits as well for its price.
   */
  private List<Piece> withLines() {
    List<Piece> stairs = levels.pieces();
    List<Piece> pieces = new ArrayList<>();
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
      pieces.add(best);
    }
    return pieces;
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
                ? first.varianceOfRise()
                : first.varianceAt(first.first()) + last.varianceAt(last.last()));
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

  private Ratio ratio(double log, double variance) {
    return new Ratio(log, levels.noise() * Math.sqrt(variance), levels.freedom());
  }

  private static boolean isSignificant(Ratio ratio) {
    return ratio.low() > 1 || ratio.high() < 1;
  }
}
