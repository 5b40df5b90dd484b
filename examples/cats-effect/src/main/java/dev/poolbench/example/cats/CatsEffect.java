package dev.poolbench.example.cats;

import cats.effect.unsafe.IORuntime;
import cats.effect.unsafe.SleepSystem$;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import scala.concurrent.duration.Duration;
import scala.runtime.BoxedUnit;

/** The work-stealing pool on which cats-effect runs its fibers. */
public final class CatsEffect implements PoolFactory {
  /** The benchmarks call this by reflection. */
  public CatsEffect() {}

  @Override
  public ExecutorService create(PoolConfig config) {
    var poolAndStop =
        IORuntime.createWorkStealingComputeThreadPool(
            config.max(),
            "cats-effect",
            "cats-effect-blocker",
            Duration.fromNanos(config.keepAlive().toNanos()),
            failure -> {
              report(Thread.currentThread(), failure);
              return BoxedUnit.UNIT;
            },
            /* blockedThreadDetectionEnabled= */ false,
            /* shutdownTimeout= */ Duration.Inf(),
            // The tasks do no I/O, so idle workers park and need no selector.
            SleepSystem$.MODULE$,
            CatsEffect::report);
    // Java sees only one half of the pool's Scala type, "ExecutionContextExecutor with Scheduler".
    return new Adapter((Executor) poolAndStop._1(), poolAndStop._3()::apply);
  }

  private static void report(Thread worker, Throwable failure) {
    worker.getThreadGroup().uncaughtException(worker, failure);
  }

  /**
   * Just enough of a life cycle for the benchmarks, which stop a pool only after its tasks have
   * ended. Stopping waits for the workers, and drops any task that is still queued.
   */
  private static final class Adapter extends AbstractExecutorService {
    private final Executor pool;
    private final Runnable stop;
    private volatile boolean stopped;

    Adapter(Executor pool, Runnable stop) {
      this.pool = pool;
      this.stop = stop;
    }

    @Override
    public void execute(Runnable task) {
      pool.execute(task);
    }

    @Override
    public void shutdown() {
      stop.run();
      stopped = true;
    }

    @Override
    public List<Runnable> shutdownNow() {
      shutdown();
      return List.of();
    }

    @Override
    public boolean isShutdown() {
      return stopped;
    }

    @Override
    public boolean isTerminated() {
      return stopped;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
      return stopped;
    }
  }
}
