package dev.poolbench.contenders;
import java.util.concurrent.AbstractExecutorService;
import java.util.List;
import dev.poolbench.testkit.PoolConfig;
import java.util.concurrent.TimeUnit;

import kotlinx.coroutines.scheduling.CoroutineScheduler;

/**
 * The scheduler behind Kotlin's {@code Dispatchers.Default}, with just enough of a life cycle to
 * benchmark it. Stopping it blocks until its threads have gone.
 */
final class KotlinExecutor extends AbstractExecutorService {
  private final CoroutineScheduler scheduler;

  /** Its threads above the core size serve only {@code Dispatchers.IO}, so it gets none. */
  KotlinExecutor(PoolConfig config) {
    scheduler =
        new CoroutineScheduler(config.max(), config.max(), config.keepAlive().toNanos(), "kotlin");
  }

  @Override
  public void execute(Runnable task) {
    scheduler.execute(task);
  }

  @Override
  public void shutdown() {
    scheduler.close();
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return scheduler.isTerminated();
  }

  @Override
  public boolean isTerminated() {
    return scheduler.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return isTerminated();
  }
}
