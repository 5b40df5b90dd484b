package dev.poolbench.sizing;

import dev.poolbench.sizer.load.LoadResult;

/** Tells when a trial says more of the load generator than of the pool. */
final class Generator {
  private Generator() {}

  /** Late for much of the run, and not just stalled as it ended. */
  static boolean fellBehind(LoadResult outcome) {
    return outcome.due() - outcome.sentInTime() > 0.05 * outcome.due()
        && outcome.lag().getValueAtPercentile(90) > 0.02 * outcome.seconds() * 1e9;
  }

  static boolean lagged(LoadResult outcome, Group group) {
    return fellBehind(outcome)
        || outcome.lag().getValueAtPercentile(99) > group.usableWaitNanos() / 2;
  }
}
