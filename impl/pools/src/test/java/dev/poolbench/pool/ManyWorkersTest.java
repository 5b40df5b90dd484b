package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.poolbench.queue.TaskQueue;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Work is counted in allocated bytes, which a busy machine does not change. */
class ManyWorkersTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @Test
  void startingAndEndingWorkers_takesLinearWork() {
    long few = bytesToStartAndEnd(1_000);

    assertThat(bytesToStartAndEnd(10_000)).isLessThan(20 * few);
  }

  /** The workers run on this thread, one after another. */
  private static long bytesToStartAndEnd(int count) {
    List<Runnable> workers = new ArrayList<>();
    ThreadPool pool =
        new CasThreadPool(
            count,
            count,
            1,
            HOURS,
            new TaskQueue<>(),
            worker -> {
              workers.add(worker);
              return new Thread() {
                @Override
                public synchronized void start() {}
              };
            });
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < count; i++) {
      pool.execute(() -> {});
    }
    pool.shutdown();
    Collections.shuffle(workers, new Random(1));
    workers.forEach(Runnable::run);
    long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;

    assertThat(pool.isTerminated()).isTrue();
    assertThat(pool.getCompletedTaskCount()).isEqualTo(count);
    assertThat(pool.getLargestPoolSize()).isEqualTo(count);
    return bytes;
  }
}
