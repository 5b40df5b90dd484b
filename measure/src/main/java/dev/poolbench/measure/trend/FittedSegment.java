package dev.poolbench.measure.trend;

/** A level or a straight line, fitted by least squares to the log scores of some runs in a row. */
record FittedSegment(
    int first,
    int last,
    boolean sloped,
    int count,
    double x,
    double y,
    double xx,
    double xy,
    double yy) {
  static FittedSegment of(int run, double value) {
    return new FittedSegment(
        run, run, false, 1, run, value, (double) run * run, run * value, value * value);
  }

  /** The segment that covers this one and a later one. */
  FittedSegment and(FittedSegment later) {
    return new FittedSegment(
        first,
        later.last,
        sloped,
        count + later.count,
        x + later.x,
        y + later.y,
        xx + later.xx,
        xy + later.xy,
        yy + later.yy);
  }

  FittedSegment asLine() {
    return new FittedSegment(first, last, count > 1, count, x, y, xx, xy, yy);
  }

  private double spread() {
    return xx - x * x / count;
  }

  private double slope() {
    return sloped ? (xy - x * y / count) / spread() : 0;
  }

  double at(int run) {
    return y / count + slope() * (run - x / count);
  }

  /** The variance of the fitted value, in units of one run's variance. */
  double varianceAt(int run) {
    return 1.0 / count + (sloped ? Math.pow(run - x / count, 2) / spread() : 0);
  }

  double varianceOfRise() {
    return sloped ? Math.pow(last - first, 2) / spread() : 0;
  }

  /** The sum of the squared residuals. */
  double misfit() {
    return Math.max(0, yy - y * y / count - slope() * slope() * spread());
  }
}
