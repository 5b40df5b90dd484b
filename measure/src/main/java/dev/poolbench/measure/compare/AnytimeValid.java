package dev.poolbench.measure.compare;

/**
 * A t-test that stays valid however often it is repeated on a growing sample (Wang and Ramdas,
 * arXiv 2310.03722).
 *
 * <p>The evidence is the Bayes factor of "the mean is some standard deviations from zero" against
 * "it is zero", with the scale left free. If the mean is zero, the evidence is a martingale that
 * starts at 1. So by Ville's inequality, the chance that it ever reaches 1/p is at most p.
 */
final class AnytimeValid {
  /** A normal prior on the effect, whose spread is in standard deviations of one observation. */
  private record Prior(double weight, double spread) {}

  /** The first suits ordinary changes. The others let two or three rounds show a gross one. */
  private static final Prior[] PRIORS = {
    new Prior(0.85, 2), new Prior(0.10, 20), new Prior(0.05, 2000)
  };

  /** Beyond this a t statistic is rounding error. */
  private static final double MOST_T = 1e9;

  private AnytimeValid() {}

  /** Two-sided, and so also valid for one side. */
  static double pValue(double t, int observations) {
    double n = observations;
    double squared = t * t / (n - 1);
    double evidence = 0;
    for (Prior prior : PRIORS) {
      double shrunk = 1 / (1 + n * prior.spread * prior.spread);
      evidence +=
          prior.weight
              * Math.sqrt(shrunk)
              * Math.pow((1 + squared) / (1 + shrunk * squared), n / 2);
    }
    return Math.min(1, 1 / evidence);
  }

  /** The least t whose p-value is this low; infinite if so few observations can give none. */
  static double threshold(double level, int observations) {
    double low = 1;
    double high = MOST_T;
    if (pValue(high, observations) > level) {
      return Double.POSITIVE_INFINITY;
    }
    while (high > low * (1 + 1e-9)) {
      double middle = Math.sqrt(low * high);
      if (pValue(middle, observations) > level) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }
}
