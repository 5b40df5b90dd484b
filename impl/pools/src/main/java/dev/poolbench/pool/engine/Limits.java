package dev.poolbench.pool.engine;

/**
 * A pool's sizes and keep-alive. They are replaced as one value, so no race can make them clash.
 */
public record Limits(int core, int max, long keepAliveNanos, boolean coreTimesOut) {
  public Limits {
    if (core < 0 || max <= 0 || core > max) {
      throw new IllegalArgumentException(
          "need 0 <= core size <= maximum size and 0 < maximum size, not core "
              + core
              + " and maximum "
              + max);
    }
    if (keepAliveNanos < 0) {
      throw new IllegalArgumentException("the keep-alive time is negative");
    }
    if (keepAliveNanos == 0 && coreTimesOut) {
      throw new IllegalArgumentException(
          "core threads that time out need a keep-alive time above zero");
    }
  }

  /** How many workers stay when there is nothing to do. */
  int keptWhenIdle() {
    return coreTimesOut ? 0 : core;
  }

  public Limits withCore(int newCore) {
    return new Limits(newCore, max, keepAliveNanos, coreTimesOut);
  }

  public Limits withMax(int newMax) {
    return new Limits(core, newMax, keepAliveNanos, coreTimesOut);
  }

  public Limits withKeepAliveNanos(long nanos) {
    return new Limits(core, max, nanos, coreTimesOut);
  }

  public Limits withCoreTimesOut(boolean timesOut) {
    return new Limits(core, max, keepAliveNanos, timesOut);
  }
}
