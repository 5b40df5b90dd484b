package dev.poolbench.pool.engine;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the tasks that are queued or held by a worker, for threads-first growth. */
final class UnfinishedTasks {
  // Invariant: "more tasks than workers, and room to grow" never lasts. Each step that could bring
  // it about is followed by a look at the rest: queueing a task, a worker's exit, and a worker's
  // count of the task it has just taken. That last look closes the race in which a task is briefly
  // in neither the queue nor `held`, so that a submitter takes its worker for idle.
  //
  // The queue is asked for its size, and not mirrored here, because callers may take tasks from it.

  private final BlockingQueue<Runnable> queue;
  private final AtomicInteger held = new AtomicInteger();

  UnfinishedTasks(BlockingQueue<Runnable> queue) {
    this.queue = queue;
  }

  /** A worker has a task, or is about to be started with one. */
  void hold() {
    held.incrementAndGet();
  }

  void release() {
    held.decrementAndGet();
  }

  /** Held first: a task on its way to a worker may be missed, but is never counted twice. */
  long count() {
    return (long) held.get() + queue.size();
  }
}
