package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.ProgramGenerator.pick;

import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.pool.Growth;
import dev.poolbench.pool.PoolBuilder;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.reject.RejectionPolicy;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The pool that a program starts with: small, so that a few tasks fill it.
 *
 * @param strict whether it keeps the rules in which {@code ThreadPool} is stricter than the JDK
 * @param built whether it comes from the builder, and so rejects a task only when it is full
 */
record PoolSetup(
    String text,
    Function<PoolFixture, ThreadPoolExecutor> newPool,
    boolean strict,
    boolean built,
    boolean threadsFirst)
    implements Supplier<PoolFixture> {
  static final Duration AT_ONCE = Duration.ofNanos(1);
  static final Duration NEVER = Duration.ofHours(1);

  private static final Duration BLOCK_TIMEOUT = Duration.ofNanos(50_000);
  private static final List<BuiltInQueue> QUEUES =
      List.of(BuiltInQueue.TASK, BuiltInQueue.LANES, BuiltInQueue.LINKED, BuiltInQueue.SYNCHRONOUS);

  /** A handler that reports every rejection, and every task that it drops. */
  static RejectedExecutionHandler reporting(RejectionPolicy policy, PoolFixture fixture) {
    RejectedExecutionHandler handler =
        policy.handler(BLOCK_TIMEOUT, task -> fixture.outcomes.note(task, "dropped"));
    return (task, pool) -> {
      fixture.noteRejection();
      handler.rejectedExecution(task, pool);
    };
  }

  /** What only the builder offers. */
  private enum Option {
    THREADS_FIRST,
    TIMING,
    DECORATOR,
    PRIORITY,
    REMOVE_ON_CANCEL,
    MAX_WAIT;

    void applyTo(PoolBuilder builder, JobOutcomes outcomes) {
      switch (this) {
        case THREADS_FIRST -> builder.growth(Growth.THREADS_FIRST);
        case TIMING -> builder.timing(Duration.ofMinutes(1));
        case DECORATOR -> builder.decorator(Wrapper::new);
        case PRIORITY -> builder.priority(Job.class, Comparator.comparing(job -> job.kind));
        case REMOVE_ON_CANCEL -> builder.removeOnCancel(true);
        case MAX_WAIT ->
            builder.maxWait(Duration.ofNanos(20_000), task -> outcomes.note(task, "expired"));
      }
    }
  }

  private record Wrapper(Runnable task) implements Runnable {
    @Override
    public void run() {
      task.run();
    }
  }

  private record Shape(
      int core, int max, int capacity, Duration keepAlive, RejectionPolicy policy) {
    static Shape draw(SplittableRandom random) {
      int core = random.nextInt(3);
      return new Shape(
          core,
          random.nextInt(Math.max(core, 1), 4),
          pick(List.of(1, 2, 64), random),
          pick(List.of(AT_ONCE, NEVER), random),
          pick(List.of(RejectionPolicy.values()), random));
    }

    Shape withoutCapacity() {
      return new Shape(core, max, 0, keepAlive, policy);
    }

    @Override
    public String toString() {
      return "a pool of core %d, maximum %d, capacity %d, keep-alive %s, policy %s"
          .formatted(core, max, capacity, keepAlive.equals(AT_ONCE) ? "1 ns" : "1 h", policy);
    }
  }

  /** A pool made as by the JDK's constructor. */
  static PoolSetup constructed(PoolFactory factory, SplittableRandom random) {
    Shape shape = Shape.draw(random);
    BuiltInQueue queue = pick(QUEUES, random);
    return new PoolSetup(
        shape + ", queue " + queue.label(),
        fixture ->
            (ThreadPoolExecutor)
                factory.create(
                    new PoolConfig(shape.core(), shape.max(), queue.create(shape.capacity()))
                        .keepAlive(shape.keepAlive())
                        .threadFactory(fixture::newThread)
                        .handler(reporting(shape.policy(), fixture))),
        factory.features().contains(Feature.STRICT),
        false,
        false);
  }

  static PoolSetup built(Variant variant, SplittableRandom random) {
    Shape drawn = Shape.draw(random);
    List<Option> options =
        Stream.of(Option.values()).filter(option -> random.nextInt(3) == 0).toList();
    boolean lanes = !options.contains(Option.PRIORITY) && random.nextInt(3) == 0;
    boolean handOff = !lanes && !options.contains(Option.PRIORITY) && random.nextInt(4) == 0;
    Shape shape = handOff ? drawn.withoutCapacity() : drawn;
    return new PoolSetup(
        shape + ", built with " + options + (lanes ? " and lanes" : ""),
        fixture -> {
          PoolBuilder builder =
              ThreadPool.builder()
                  .variant(variant)
                  .sizes(shape.core(), shape.max())
                  .keepAlive(shape.keepAlive())
                  .threadFactory(fixture::newThread)
                  .policy(reporting(shape.policy(), fixture));
          if (lanes) {
            builder.queue(new LaneQueue<>(shape.capacity()));
          } else {
            builder.queueCapacity(shape.capacity());
          }
          options.forEach(option -> option.applyTo(builder, fixture.outcomes));
          return builder.build();
        },
        true,
        true,
        options.contains(Option.THREADS_FIRST));
  }

  @Override
  public PoolFixture get() {
    return new PoolFixture(this);
  }

  @Override
  public String toString() {
    return text;
  }
}
