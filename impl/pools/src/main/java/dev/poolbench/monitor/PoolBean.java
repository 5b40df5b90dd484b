package dev.poolbench.monitor;

import dev.poolbench.reject.RejectionPolicy;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.function.UnaryOperator;

/** Answers JMX from a pool's snapshots and settings. */
record PoolBean(ManagedPool pool) implements PoolMXBean {

  @Override
  public String getState() {
    return pool.snapshot().state().name();
  }

  @Override
  public int getCoreSize() {
    return pool.settings().coreSize();
  }

  @Override
  public int getMaxSize() {
    return pool.settings().maxSize();
  }

  @Override
  public int getPoolSize() {
    return pool.snapshot().poolSize();
  }

  @Override
  public int getActive() {
    return pool.snapshot().active();
  }

  @Override
  public int getLargestSize() {
    return pool.snapshot().largestSize();
  }

  @Override
  public int getQueueDepth() {
    return pool.snapshot().queueDepth();
  }

  @Override
  public long getSubmitted() {
    return pool.snapshot().submitted();
  }

  @Override
  public long getCompleted() {
    return pool.snapshot().completed();
  }

  @Override
  public long getFailed() {
    return pool.snapshot().failed();
  }

  @Override
  public long getRejected() {
    return pool.snapshot().rejected();
  }

  @Override
  public long getExpired() {
    return pool.snapshot().expired();
  }

  @Override
  public long getOldestRunningMillis() {
    return pool.snapshot().oldestRunning().toMillis();
  }

  @Override
  public long getOldestQueuedMillis() {
    return pool.snapshot().oldestQueued().map(Duration::toMillis).orElse(-1L);
  }

  @Override
  public Map<String, Double> getTimingsMillis() {
    Map<String, Double> millis = new TreeMap<>();
    Timings timings = pool.snapshot().timings().orElse(null);
    if (timings != null) {
      putMillis(millis, "queueWait", timings.queueWait());
      putMillis(millis, "runTime", timings.runTime());
      putMillis(millis, "recentQueueWait", timings.recentQueueWait());
      putMillis(millis, "recentRunTime", timings.recentRunTime());
    }
    return millis;
  }

  private static void putMillis(Map<String, Double> millis, String name, Durations times) {
    millis.put(name + ".mean", times.mean().toNanos() / 1e6);
    for (int percent : List.of(50, 90, 99)) {
      millis.put(name + ".p" + percent, times.percentile(percent).toNanos() / 1e6);
    }
    millis.put(name + ".max", times.max().toNanos() / 1e6);
  }

  @Override
  public int getQueueCapacity() {
    return pool.settings().queueCapacity();
  }

  @Override
  public void setQueueCapacity(int capacity) {
    apply(now -> now.withQueueCapacity(capacity));
  }

  @Override
  public long getKeepAliveMillis() {
    return pool.settings().keepAlive().toMillis();
  }

  @Override
  public void setKeepAliveMillis(long millis) {
    apply(now -> now.withKeepAlive(Duration.ofMillis(millis)));
  }

  @Override
  public String getPolicy() {
    return RejectionPolicy.labelOf(pool.settings().policy());
  }

  @Override
  public void setPolicy(String policy) {
    apply(now -> now.withPolicy(parse(policy, now.policy())));
  }

  @Override
  public String resize(int coreSize, int maxSize) {
    return apply(now -> now.withSizes(coreSize, maxSize));
  }

  @Override
  public String reconfigure(
      int coreSize, int maxSize, long keepAliveMillis, int queueCapacity, String policy) {
    return apply(
        now ->
            new Settings(
                coreSize,
                maxSize,
                Duration.ofMillis(keepAliveMillis),
                queueCapacity,
                parse(policy, now.policy())));
  }

  private String apply(UnaryOperator<Settings> change) {
    Reconfiguration applied = pool.reconfigure(change);
    return describe(applied.before()) + " -> " + describe(applied.after());
  }

  private static String describe(Settings s) {
    String policy = RejectionPolicy.labelOf(s.policy());
    return "core=%s max=%s keepAlive=%s capacity=%s policy=%s"
        .formatted(s.coreSize(), s.maxSize(), s.keepAlive(), s.queueCapacity(), policy);
  }

  /** The current policy's own name keeps it, with any listener that it has. */
  private static RejectedExecutionHandler parse(String name, RejectedExecutionHandler current) {
    if (name.equals(RejectionPolicy.labelOf(current))) {
      return current;
    }
    String[] parts = name.strip().toLowerCase(Locale.ROOT).split(":", 2);
    RejectionPolicy policy = RejectionPolicy.named(parts[0]);
    String usage = "'" + name + "': only block takes an ISO-8601 time, and needs it: block:PT2S";
    if ((policy == RejectionPolicy.BLOCK) != (parts.length == 2)) {
      throw new IllegalArgumentException(usage);
    }
    try {
      return policy.handler(parts.length == 2 ? Duration.parse(parts[1]) : null);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(usage, e);
    }
  }
}
