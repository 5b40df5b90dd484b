package dev.poolbench.tune;

import org.jspecify.annotations.Nullable;

/** The size for a pool whose tasks may be waiting for other tasks in the same pool. */
final class NestedTaskSizer {
  // A child is queued behind the whole backlog, and each parent in that backlog takes a worker
  // first. So a queue turns into a deadlock, and a long one into a deadlock that even the maximum
  // cannot end. Such a pool must have no queue: it is sized by its peak, and never probed.

  private static final int HEADROOM = 2;
  private static final double PEAK_SECONDS = 10;
  private static final double SECONDS_BETWEEN_STALLS = 10;
  private static final double SECONDS_TO_FORGET = 30;

  /** The last sign of nested tasks; null while this does not apply. */
  private @Nullable PoolSample awaited;

  private @Nullable PoolSample peakSince;
  private int peak;
  private @Nullable PoolSample stalled;
  private boolean shrankSinceTheStall;

  void begin(PoolSample now) {
    awaited = now;
  }

  /** Not every wait shows on a thread. A second stall, soon after a shrink, is a sign too. */
  void noteStall(PoolSample now) {
    if (shrankSinceTheStall
        && stalled != null
        && now.secondsSince(stalled) < SECONDS_BETWEEN_STALLS) {
      begin(now);
    }
    stalled = now;
    shrankSinceTheStall = false;
  }

  void noteResize(Resize resize) {
    shrankSinceTheStall |= resize.reason() == Decision.Reason.LOAD_FELL;
  }

  /** From {@link #begin} until no worker has been seen to await a result for a long time. */
  boolean applies(PoolSample now) {
    if (awaited != null && now.states().awaiting() > 0) {
      awaited = now;
    } else if (awaited != null && now.secondsSince(awaited) > SECONDS_TO_FORGET) {
      awaited = null;
      peakSince = null;
    }
    return awaited != null;
  }

  /** Takes each sample while this applies. Returns the present size unless it should change. */
  long size(PoolSample now, int size, long newlyLost) {
    long backlog = newlyLost + (now.busy() >= size ? now.queued() : 0);
    boolean isFull = backlog > 0;
    if (peakSince == null || isFull) {
      peakSince = now;
      peak = 0;
    }
    peak = Math.max(peak, now.busy());
    if (isFull) {
      return Math.max(size + backlog, HEADROOM * (now.busy() + backlog));
    }
    if (now.secondsSince(peakSince) < PEAK_SECONDS) {
      return size;
    }
    peakSince = null;
    long enough = (long) HEADROOM * peak;
    return enough < 0.75 * size ? enough : size;
  }
}
