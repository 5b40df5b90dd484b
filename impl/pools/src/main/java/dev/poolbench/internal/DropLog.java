package dev.poolbench.internal;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Tells of dropped tasks that nobody else would miss, ever more rarely so as not to add to the
 * overload.
 */
public final class DropLog implements Consumer<Runnable> {
  private final AtomicLong dropped = new AtomicLong();

  @Override
  public void accept(Runnable task) {
    if (task instanceof Future) {
      return;
    }
    long count = dropped.incrementAndGet();
    long leading = count;
    while (leading % 10 == 0) {
      leading /= 10;
    }
    if (leading == 1) {
      System.getLogger("dev.poolbench.reject.Rejections")
          .log(
              System.Logger.Level.WARNING,
              "A thread pool dropped a task of {0}; {1} dropped so far",
              task.getClass(),
              count);
    }
  }
}
