package dev.poolbench.tune;

/**
 * A search downwards for the size at which workers no longer slow each other.
 *
 * @param crowded the window that began it
 * @param bestRate of all its windows, since a crowd can lower the rate too
 * @param lastSize the size before the one on trial
 * @param routine whether it only checks a limit that nothing has put in doubt
 */
record LimitSearch(SampleWindow crowded, double bestRate, int lastSize, boolean routine) {
  static LimitSearch from(SampleWindow crowded, boolean routine) {
    return new LimitSearch(crowded, crowded.rate(), crowded.size(), routine);
  }

  LimitSearch after(SampleWindow fewer) {
    return new LimitSearch(crowded, Math.max(bestRate, fewer.rate()), fewer.size(), routine);
  }
}
