package dev.poolbench.pool;

/** When a pool grows beyond its core size. */
public enum Growth {
  /** Only when the queue is full, as in the JDK. */
  QUEUE_FIRST,
  /** Whenever no worker is idle. Tasks wait only once the pool is at its maximum size. */
  THREADS_FIRST
}
