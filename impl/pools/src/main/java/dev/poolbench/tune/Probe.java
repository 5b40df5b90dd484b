package dev.poolbench.tune;

/**
 * A search downwards for the size at which workers no longer slow each other.
 *
 * @param crowded the window that began it
 * @param bestRate of all its windows, since a crowd can lower the rate too
 * @param lastSize the size before the one on trial
 * @param routine whether it only checks a limit that nothing has put in doubt
 */
record Probe(Window crowded, double bestRate, int lastSize, boolean routine) {
  static Probe from(Window crowded, boolean routine) {
    return new Probe(crowded, crowded.rate(), crowded.size(), routine);
  }

  Probe after(Window fewer) {
    return new Probe(crowded, Math.max(bestRate, fewer.rate()), fewer.size(), routine);
  }
}
