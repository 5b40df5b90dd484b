package dev.poolbench.stress.pool;

import dev.poolbench.stress.fork.Subject;
import dev.poolbench.stress.fork.Task;
import dev.poolbench.testkit.PoolConfig;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;

/** Two tasks that keep their workers, and a pool whose queue holds nothing. */
final class TwoSleepers {
  private final ExecutorService executor;
  private final Task left = Task.sleeper();
  private final Task right = Task.sleeper();

  TwoSleepers(int maximumSize) {
    executor = Subject.create(new PoolConfig(0, maximumSize, new SynchronousQueue<>()));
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
    return Subject.finish(executor, () -> left.fate() + ", " + right.fate());
  }
}
