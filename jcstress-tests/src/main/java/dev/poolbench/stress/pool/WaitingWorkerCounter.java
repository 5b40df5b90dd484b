package dev.poolbench.stress.pool;

import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A queue that holds nothing, counts the workers that start to wait on it, and then makes them
 * exit.
 */
final class WaitingWorkerCounter extends SynchronousQueue<Runnable> {
  private static final long serialVersionUID = 1;

  /** Some executors keep a core worker by letting it time out over and over. */
  private static final int POLLS_THAT_MEAN_STAYING = 1000;

  private final AtomicInteger stayed = new AtomicInteger();
  private final AtomicInteger polls = new AtomicInteger();
  private transient Runnable shutdown = () -> {};

  void endWorkersWith(Runnable action) {
    shutdown = action;
  }

  int stayed() {
    return stayed.get();
  }

  @Override
  public Runnable take() throws InterruptedException {
    stayed.incrementAndGet();
    shutdown.run();
    throw new InterruptedException();
  }

  @Override
  public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
    return unit.toMillis(timeout) > 0 || polls.incrementAndGet() == POLLS_THAT_MEAN_STAYING
        ? take()
        : null;
  }
}
