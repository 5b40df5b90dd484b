/** Drop-in thread pools and a fast blocking queue, with monitoring and safe rejection. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // HdrHistogram is one.
module dev.poolbench.pools {
  requires static com.google.errorprone.annotations;
  requires static jdk.jfr;
  requires static org.jspecify;
  requires transitive java.management;
  requires transitive HdrHistogram;

  exports dev.poolbench.monitor;
  exports dev.poolbench.pool;
  exports dev.poolbench.queue;
  exports dev.poolbench.reject;
  exports dev.poolbench.tune;
}
