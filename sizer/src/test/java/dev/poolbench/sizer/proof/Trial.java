package dev.poolbench.sizer.proof;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.sizer.proof.Load.Arrival;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;

/** One open-loop run of a load on real pools. Latency counts from when a task was due. */
final class Trial {
  private final Map<Kind, ThreadPool> pools = new LinkedHashMap<>();
  private final AtomicReference<RuntimeException> failure = new AtomicReference<>();
  private final List<Tally> tallies;
  private final boolean mayAbandon;

  private Trial(Load load, List<Target> targets, boolean mayAbandon) {
    tallies = targets.stream().map(target -> new Tally(target, load)).toList();
    this.mayAbandon = mayAbandon;
  }

  /** Runs the whole load, and returns a tally for each target. */
  static List<Tally> measure(Load load, List<Target> targets, List<PoolSize> sizes) {
    Trial trial = new Trial(load, targets, /* mayAbandon= */ false);
    trial.run(load, sizes);
    return trial.tallies;
  }

  /** Runs the load until it ends or a target is missed for certain. */
  static boolean meets(Load load, List<Target> targets, PoolSize size) {
    Trial trial = new Trial(load, targets, /* mayAbandon= */ true);
    trial.run(load, List.of(size));
    return trial.tallies.stream().noneMatch(Tally::missed);
  }

  private void run(Load load, List<PoolSize> sizes) {
    try {
      sizes.forEach(size -> pools.put(size.kind(), size.start()));
      long start = System.nanoTime();
      for (Arrival arrival : load.arrivals()) {
        if (abandoned()) {
          break;
        }
        long due = start + arrival.nanos();
        Clock.sleepUntil(due);
        offer(arrival.task(), due);
      }
    } finally {
      pools.values().forEach(ThreadPool::close);
    }
    if (failure.get() != null) {
      throw new IllegalStateException("a task failed, so the run proves nothing", failure.get());
    }
  }

  private void offer(Runnable task, long due) {
    Tally tally = tallies.stream().filter(each -> each.counts(task)).findFirst().orElseThrow();
    Kind kind = pools.keySet().stream().filter(k -> k.includes(task)).findFirst().orElseThrow();
    try {
      pools.get(kind).execute(() -> serve(task, due, tally));
    } catch (RejectedExecutionException e) {
      tally.addRejection();
    }
  }

  private void serve(Runnable task, long due, Tally tally) {
    // The backlog is skipped, since an interrupt could break a connection that the next run needs.
    if (abandoned()) {
      return;
    }
    try {
      task.run();
      tally.addLatency(System.nanoTime() - due);
    } catch (RuntimeException e) {
      failure.compareAndSet(null, e);
    }
  }

  private boolean abandoned() {
    return failure.get() != null || (mayAbandon && tallies.stream().anyMatch(Tally::missed));
  }
}
