package dev.poolbench.contenders;

import dev.poolbench.testkit.PoolConfig;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Jetty's pool, which is only an {@code Executor}, with just enough of a life cycle to benchmark
 * it. Stopping it blocks until its threads have gone.
 */
final class JettyExecutor extends AbstractExecutorService {
  private final QueuedThreadPool pool;

  JettyExecutor(PoolConfig config) {
    pool = new QueuedThreadPool(config.max(), config.core());
    // Reserved threads serve tryExecute only, and would be taken from the workers.
    pool.setReservedThreads(0);
    pool.setDaemon(true);
    LifeCycle.start(pool);
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(task);
  }

  @Override
  public void shutdown() {
    LifeCycle.stop(pool);
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return !pool.isRunning();
  }

  @Override
  public boolean isTerminated() {
    return pool.isStopped();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return isTerminated();
  }
}
