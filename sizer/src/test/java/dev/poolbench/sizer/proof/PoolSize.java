package dev.poolbench.sizer.proof;

import dev.poolbench.pool.PoolBuilder;
import dev.poolbench.pool.ThreadPool;
import java.util.concurrent.SynchronousQueue;

/** A fixed pool with the abort policy, for one kind of task. */
record PoolSize(Kind kind, int workers, int queueCapacity) {
  ThreadPool start() {
    PoolBuilder builder = ThreadPool.builder().name("service").size(workers);
    ThreadPool pool =
        queueCapacity == 0
            ? builder.queue(new SynchronousQueue<>()).build()
            : builder.queueCapacity(queueCapacity).build();
    pool.prestartAllCoreThreads();
    return pool;
  }

  String text() {
    return kind.label(workers + " / " + queueCapacity);
  }
}
