package dev.poolbench.stress.pool;

import dev.poolbench.stress.fork.PoolUnderTest;
import dev.poolbench.stress.fork.TrackedTask;
import dev.poolbench.testkit.PoolConfig;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;

/** Two tasks that keep their workers, and a pool whose queue holds nothing. */
final class TwoBlockingTasks {
  private final ExecutorService executor;
  private final TrackedTask left = TrackedTask.sleeper();
  private final TrackedTask right = TrackedTask.sleeper();

  TwoBlockingTasks(int maximumSize) {
    executor = PoolUnderTest.create(new PoolConfig(0, maximumSize, new SynchronousQueue<>()));
  }

  void submitLeft() {
    left.submitTo(executor);
  }

  void submitRight() {
    right.submitTo(executor);
  }

  String fates() {
    left.release();
    right.release();
    return PoolUnderTest.finish(executor, () -> left.fate() + ", " + right.fate());
  }
}
