package dev.poolbench.measure.trend;

/** The share by which a score may rise or fall unremarked. It judges the figure that is printed. */
record Tolerance(double share) {
  boolean isExceededBy(double logOfRatio) {
    return Math.abs(Math.expm1(logOfRatio)) > share;
  }

  /** Likewise, but only in the direction of this sign. */
  boolean isExceededBy(double logOfRatio, double sign) {
    return logOfRatio * sign > 0 && isExceededBy(logOfRatio);
  }

  /** Its size as a logarithm, for rules of thumb that need no direction. */
  double log() {
    return Math.log1p(share);
  }
}
