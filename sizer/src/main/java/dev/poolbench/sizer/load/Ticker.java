package dev.poolbench.sizer.load;

/** The generator's time, which tests replace with their own. */
public interface Ticker {
  /** The real one. */
  Ticker SYSTEM = new SystemTicker();

  long nanos();

  /** Returns at the given time, or at once if that has passed. */
  void waitUntil(long nanos);
}
