package dev.poolbench.tune;

import dev.poolbench.monitor.RunningTask;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** Finds the {@link WorkerStates} of running tasks. One thread at a time uses it. */
final class WorkerInspector {
  // OperatingSystemMXBean does give the load as a share of a container's quota. But it counts whole
  // scheduler periods, usually of 100 ms, since anyone's last call. So it answers late, and our
  // calls would spoil the application's own CPU metric. Nor does it say whose threads use the CPU.

  /** A thread in native code computes if it used this share of a CPU. Otherwise it is in I/O. */
  private static final double LEAST_CPU_SHARE = 0.05;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

  /** By thread id, for the workers that were in native code at the last inspection. */
  private Map<Long, Long> cpuNanos = Map.of();

  private long inspectedAt;

  /** Leaves out the computing workers, which cost more to count. */
  WorkerStates awaitingOnly(List<RunningTask> running) {
    return new WorkerStates(countAwaiting(running), 0, 1);
  }

  WorkerStates inspect(List<RunningTask> running) {
    return new WorkerStates(
        countAwaiting(running),
        countComputing(running),
        Runtime.getRuntime().availableProcessors());
  }

  private static int countAwaiting(List<RunningTask> running) {
    return (int) running.stream().filter(task -> awaitsResult(task.thread())).count();
  }

  private static boolean awaitsResult(Thread worker) {
    Object blocker = LockSupport.getBlocker(worker);
    if (blocker == null) {
      return false;
    }
    // These two park a thread on an object of a private nested class.
    Class<?> host = blocker.getClass().getNestHost();
    return host == CompletableFuture.class
        || host == CountDownLatch.class
        || blocker instanceof Future;
  }

  private int countComputing(List<RunningTask> running) {
    long now = System.nanoTime();
    Map<Long, Long> inNativeCode = new HashMap<>();
    int computing = 0;
    for (RunningTask task : running) {
      if (task.thread().getState() != Thread.State.RUNNABLE) {
        continue;
      }
      @SuppressWarnings("deprecation") // Its successor came with Java 19.
      long id = task.thread().getId();
      ThreadInfo info = threads.getThreadInfo(id);
      // A virtual thread has no such information, and is not runnable while it waits for a socket.
      if (info == null || !info.isInNative()) {
        computing++;
      } else if (threads.isThreadCpuTimeSupported()) {
        long used = threads.getThreadCpuTime(id);
        inNativeCode.put(id, used);
        if (used - cpuNanos.getOrDefault(id, used) > LEAST_CPU_SHARE * (now - inspectedAt)) {
          computing++;
        }
      }
    }
    cpuNanos = inNativeCode;
    inspectedAt = now;
    return computing;
  }
}
