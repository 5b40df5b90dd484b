package dev.poolbench.micrometer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.tune.AutoSize;
import dev.poolbench.tune.Decision;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A pool's meters, under the names that Micrometer gives to any executor's, and more. Times of
 * tasks need a pool that was built with timing. The meters are removed when the pool terminates, or
 * when this is closed.
 */
public final class ThreadPoolMetrics implements MeterBinder, AutoCloseable {
  private static final Duration SHORTEST_BUCKET = Duration.ofNanos(100_000);
  private static final Duration LONGEST_BUCKET = Duration.ofMinutes(1);

  private final ThreadPool pool;
  private final Tags tags;
  private final Queue<Runnable> onClose = new ConcurrentLinkedQueue<>();
  private @Nullable AutoSize sizer;

  /** Tags each meter with {@code name}. */
  public ThreadPoolMetrics(ThreadPool pool, String name) {
    this(pool, name, Tags.empty());
  }

  public ThreadPoolMetrics(ThreadPool pool, String name, Iterable<Tag> tags) {
    this.pool = requireNonNull(pool);
    this.tags = Tags.concat(tags, "name", name);
  }

  /** Adds meters for the decisions of the pool's {@link AutoSize}. Call it before binding. */
  public ThreadPoolMetrics with(AutoSize sizer) {
    this.sizer = requireNonNull(sizer);
    return this;
  }

  /**
   * Registers the meters.
   *
   * @throws IllegalArgumentException if the registry has a pool with these tags, since it would go
   *     on showing that one's figures
   */
  @Override
  public void bindTo(MeterRegistry registry) {
    List<Meter> before = registry.getMeters();
    Binding meters = new Binding(registry);
    meters.addCounts();
    // By what the registry returned, since its filters may have changed the names and tags.
    if (before.stream()
        .map(Meter::getId)
        .toList()
        .containsAll(meters.all.stream().map(Meter::getId).toList())) {
      throw new IllegalArgumentException("the registry already has a pool with the tags " + tags);
    }
    meters.addGauges();
    if (pool.snapshot().timings().isPresent()) {
      meters.addTimes();
    }
    if (sizer != null) {
      meters.addDecisions(sizer);
    }
    onClose.add(() -> meters.all.forEach(registry::remove));
    onClose.add(pool.whenTerminated(this::close));
  }

  /** Removes the meters from each registry, once, so that another pool may take their names. */
  @Override
  public void close() {
    for (Runnable step = onClose.poll(); step != null; step = onClose.poll()) {
      step.run();
    }
  }

  /** The meters in one registry. */
  private final class Binding {
    final List<Meter> all = new ArrayList<>();
    private final MeterRegistry registry;

    Binding(MeterRegistry registry) {
      this.registry = registry;
    }

    void addCounts() {
      count("completed", "Tasks that have ended", ThreadPool::getCompletedTaskCount);
      count("failed", "Tasks that ended with an exception", it -> it.snapshot().failed());
      count("rejected", "Tasks that went to the rejection policy", it -> it.snapshot().rejected());
      count("expired", "Tasks that waited too long to be run", it -> it.snapshot().expired());
    }

    void addGauges() {
      gauge(
          "active",
          BaseUnits.THREADS,
          "Workers that are running a task",
          ThreadPool::getActiveCount);
      gauge("pool.size", BaseUnits.THREADS, "Workers", ThreadPool::getPoolSize);
      gauge("pool.core", BaseUnits.THREADS, "The core size", ThreadPool::getCorePoolSize);
      gauge("pool.max", BaseUnits.THREADS, "The maximum size", ThreadPool::getMaximumPoolSize);
      gauge("queued", BaseUnits.TASKS, "Tasks that wait", it -> it.getQueue().size());
      gauge(
          "queue.remaining",
          BaseUnits.TASKS,
          "Room in the queue",
          it -> it.getQueue().remainingCapacity());
      gauge(
          "queue.capacity",
          BaseUnits.TASKS,
          "The queue's bound",
          it -> it.snapshot().queueCapacity());
      age(
          "running",
          "The age of the oldest running task",
          it -> it.snapshot().oldestRunning().toNanos());
    }

    void addTimes() {
      age(
          "queued",
          "How long the oldest queued task has waited",
          it -> it.snapshot().oldestQueued().orElseThrow().toNanos());
      // The histograms have names of their own. Prometheus cannot have a histogram and a summary
      // under one name, and other executors in the registry have summaries under Micrometer's.
      pool.addTimingListeners(
          timers("executor.idle", "executor.wait", "From submission to start"),
          timers("executor", "executor.run", "From start to end"));
    }

    void addDecisions(AutoSize deciding) {
      // On the pool, since a meter holds its object only weakly, and a sizer that has ended is
      // garbage.
      for (Decision.Reason reason : Decision.Reason.values()) {
        all.add(
            FunctionCounter.builder(
                    "executor.autosize.decisions", pool, it -> deciding.count(reason))
                .tags(tags.and("reason", reason.name().toLowerCase(Locale.ROOT)))
                .description("Decisions on the pool's size")
                .register(registry));
      }
      all.add(
          Gauge.builder("executor.autosize.running", pool, it -> deciding.isRunning() ? 1 : 0)
              .tags(tags)
              .description("Whether the pool still sizes itself")
              .register(registry));
    }

    private void count(String name, String description, ToDoubleFunction<ThreadPool> value) {
      all.add(
          FunctionCounter.builder("executor." + name, pool, value)
              .tags(tags)
              .description(description)
              .baseUnit(BaseUnits.TASKS)
              .register(registry));
    }

    private void gauge(
        String name, String unit, String description, ToDoubleFunction<ThreadPool> value) {
      all.add(
          Gauge.builder("executor." + name, pool, value)
              .tags(tags)
              .description(description)
              .baseUnit(unit)
              .register(registry));
    }

    private void age(String name, String description, ToDoubleFunction<ThreadPool> nanos) {
      all.add(
          TimeGauge.builder("executor.oldest." + name, pool, NANOSECONDS, nanos)
              .tags(tags)
              .description(description)
              .register(registry));
    }

    private LongConsumer timers(String summaryName, String histogramName, String description) {
      Timer summary =
          Timer.builder(summaryName).tags(tags).description(description).register(registry);
      Timer histogram =
          Timer.builder(histogramName)
              .tags(tags)
              .description(description)
              .publishPercentileHistogram()
              .minimumExpectedValue(SHORTEST_BUCKET)
              .maximumExpectedValue(LONGEST_BUCKET)
              .register(registry);
      all.addAll(List.of(summary, histogram));
      return nanos -> {
        summary.record(nanos, NANOSECONDS);
        histogram.record(nanos, NANOSECONDS);
      };
    }
  }
}
