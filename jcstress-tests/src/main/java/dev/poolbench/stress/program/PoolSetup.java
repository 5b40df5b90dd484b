package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.Generator.pick;

import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.pool.Growth;
import dev.poolbench.pool.PoolBuilder;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.reject.Rejections;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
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
    Function<PoolSubject, ThreadPoolExecutor> newPool,
    boolean strict,
    boolean built,
    boolean threadsFirst)
    implements Supplier<PoolSubject> {
  static final Duration AT_ONCE = Duration.ofNanos(1);
  static final Duration NEVER = Duration.ofHours(1);

  /** Each tells of every task that it drops. */
  enum Policy {
    ABORT,
    CALLER_RUNS,
    DISCARD,
    DISCARD_OLDEST,
    BLOCK;

    RejectedExecutionHandler reportingTo(PoolSubject subject) {
      RejectedExecutionHandler policy = handler(subject.fates);
      return (task, pool) -> {
        subject.noteRejection();
        policy.rejectedExecution(task, pool);
      };
    }

    private RejectedExecutionHandler handler(Fates fates) {
      Consumer<Runnable> listener = task -> fates.note(task, "dropped");
      return switch (this) {
        case ABORT -> new ThreadPoolExecutor.AbortPolicy();
        case CALLER_RUNS -> Rejections.callerRuns();
        case DISCARD -> Rejections.discard(listener);
        case DISCARD_OLDEST -> Rejections.discardOldest(listener);
        case BLOCK -> Rejections.block(Duration.ofNanos(50_000));
      };
    }
  }

  /** What only the builder offers. */
  private enum Option {
    THREADS_FIRST,
    TIMING,
    DECORATOR,
    PRIORITY,
    REMOVE_ON_CANCEL,
    MAX_WAIT;

    void applyTo(PoolBuilder builder, Fates fates) {
      switch (this) {
        case THREADS_FIRST -> builder.growth(Growth.THREADS_FIRST);
        case TIMING -> builder.timing(Duration.ofMinutes(1));
        case DECORATOR -> builder.decorator(Wrapper::new);
        case PRIORITY -> builder.priority(Job.class, Comparator.comparing(job -> job.kind));
        case REMOVE_ON_CANCEL -> builder.removeOnCancel(true);
        case MAX_WAIT ->
            builder.maxWait(Duration.ofNanos(20_000), task -> fates.note(task, "expired"));
      }
    }
  }

  private record Wrapper(Runnable task) implements Runnable {
    @Override
    public void run() {
      task.run();
    }
  }

  private record Shape(int core, int max, int capacity, Duration keepAlive, Policy policy) {
    static Shape draw(SplittableRandom random) {
      int core = random.nextInt(3);
      return new Shape(
          core,
          random.nextInt(Math.max(core, 1), 4),
          pick(List.of(1, 2, 64), random),
          pick(List.of(AT_ONCE, NEVER), random),
          pick(List.of(Policy.values()), random));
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
    BuiltInQueue queue =
        pick(
            List.of(
                BuiltInQueue.TASK,
                BuiltInQueue.LANES,
                BuiltInQueue.LINKED,
                BuiltInQueue.SYNCHRONOUS),
            random);
    return new PoolSetup(
        shape + ", queue " + queue.label(),
        subject ->
            (ThreadPoolExecutor)
                factory.create(
                    new PoolConfig(shape.core(), shape.max(), queue.create(shape.capacity()))
                        .keepAlive(shape.keepAlive())
                        .threadFactory(subject::newThread)
                        .handler(shape.policy().reportingTo(subject))),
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
        subject -> {
          PoolBuilder builder =
              ThreadPool.builder()
                  .variant(variant)
                  .sizes(shape.core(), shape.max())
                  .keepAlive(shape.keepAlive())
                  .threadFactory(subject::newThread)
                  .policy(shape.policy().reportingTo(subject));
          if (lanes) {
            builder.queue(new LaneQueue<>(shape.capacity()));
          } else {
            builder.queueCapacity(shape.capacity());
          }
          options.forEach(option -> option.applyTo(builder, subject.fates));
          return builder.build();
        },
        true,
        true,
        options.contains(Option.THREADS_FIRST));
  }

  @Override
  public PoolSubject get() {
    return new PoolSubject(this);
  }

  @Override
  public String toString() {
    return text;
  }
}
