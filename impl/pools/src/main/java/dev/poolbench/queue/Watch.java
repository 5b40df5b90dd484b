package dev.poolbench.queue;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The role of the one waiter that parks only briefly, so that workers need wake nobody for their
 * own tasks. A worker asks for it each time that it ends a range of its own tasks, and each request
 * is good for one nap.
 */
final class Watch {
  // Invariant: an item for which nobody was woken has a waiter coming. A worker adds the item, and
  // then reads `held`. The watcher clears `held`, and then makes an attempt or signals. So either
  // the worker signals, or the watcher sees the item: after this nap, or as it resigns.

  private final AtomicBoolean held = new AtomicBoolean();

  /** Only a hint: a request that is lost costs a wake-up, and a stale one costs a nap. */
  private volatile boolean requested;

  private volatile boolean allowed = true;

  void allow(boolean napping) {
    allowed = napping;
  }

  /** Asks for one more nap. */
  void request() {
    if (!requested) {
      requested = true;
    }
  }

  boolean isHeld() {
    return held.get();
  }

  /** Takes, keeps or resigns the role before a waiter's last attempt. True if it now has it. */
  boolean renew(boolean holding) {
    if (requested && allowed && (holding || held.compareAndSet(false, true))) {
      requested = false;
      return true;
    }
    if (holding) {
      resign();
    }
    return false;
  }

  void resign() {
    held.set(false);
  }
}
