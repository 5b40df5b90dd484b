/** Drop-in thread pools and a fast blocking queue. */
module dev.poolbench.pools {
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;

  exports dev.poolbench.pool;
  exports dev.poolbench.queue;
}
