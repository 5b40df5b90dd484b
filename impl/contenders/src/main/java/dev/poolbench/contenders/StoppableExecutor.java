package dev.poolbench.contenders;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** A peer that is only an {@code Executor}, with just enough of a life cycle to benchmark it. */
final class StoppableExecutor extends AbstractExecutorService {
  private final Executor peer;
  private final Runnable stop;
  private volatile boolean stopped;

  /** Stopping must block until the peer's threads have gone. */
  StoppableExecutor(Executor peer, Runnable stop) {
    this.peer = peer;
    this.stop = stop;
  }

  @Override
  public void execute(Runnable task) {
    peer.execute(task);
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
