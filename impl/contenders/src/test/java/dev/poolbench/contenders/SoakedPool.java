package dev.poolbench.contenders;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.pool.Growth;
import dev.poolbench.pool.PoolBuilder;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.testkit.PoolConfig;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One life of a pool: submitters, throwing tasks, interrupts, resizing, removal, and a shutdown
 * amid them.
 */
final class SoakedPool {
  private static final List<BuiltInQueue> OURS = List.of(BuiltInQueue.TASK, BuiltInQueue.LANES);
  private static final List<BuiltInQueue> QUEUES = List.of(BuiltInQueue.values());
  private static final int SUBMITTERS = 3;
  private static final int MOST_WORKERS = 6;
  private static final long TIMEOUT_SECONDS = 30;

  private final SplittableRandom random;
  private final ThreadPoolExecutor pool;
  private final AtomicIntegerArray fates;
  private final AtomicInteger nextId = new AtomicInteger();
  private final LongAdder ran = new LongAdder();
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final Queue<Throwable> unplanted = new ConcurrentLinkedQueue<>();

  private static final class Planted extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final class Numbered implements Runnable {
    final int id;

    Numbered(int id) {
      this.id = id;
    }

    @Override
    public void run() {
      meetFate(this);
      ran.increment();
      if (id % 1009 == 0) {
        Thread.currentThread().interrupt();
      }
      if (id % 4001 == 0) {
        throw new Planted();
      }
    }
  }

  SoakedPool(BuiltInPool type, SplittableRandom random) {
    this.random = random;
    fates = new AtomicIntegerArray(random.nextInt(1, 1 << random.nextInt(8, 18)));
    List<BuiltInQueue> choice = random.nextBoolean() ? OURS : QUEUES;
    BuiltInQueue queue = choice.get(random.nextInt(choice.size()));
    int capacity =
        queue.canBeUnbounded() && random.nextBoolean()
            ? BuiltInQueue.UNBOUNDED
            : 1 << random.nextInt(16);
    PoolConfig config =
        new PoolConfig(random.nextInt(3), 3, queue.create(capacity))
            .keepAlive(Duration.ofNanos(1 << random.nextInt(20)))
            .threadFactory(this::newThread)
            .handler((task, full) -> meetFate(task));
    pool =
        Stream.of(Variant.values()).anyMatch(built -> built.name().equals(type.name()))
                && random.nextInt(3) == 0
            ? threadsFirst(type, config)
            : (ThreadPoolExecutor) type.create(config);
  }

  private ThreadPool threadsFirst(BuiltInPool type, PoolConfig config) {
    PoolBuilder builder =
        ThreadPool.builder()
            .variant(Variant.valueOf(type.name()))
            .growth(Growth.THREADS_FIRST)
            .sizes(config.core(), config.max())
            .keepAlive(config.keepAlive())
            .queue(config.queue())
            .policy(config.handler());
    if (config.queue() instanceof ResizableQueue && random.nextBoolean()) {
      builder.timing(Duration.ofMillis(60));
    }
    if (config.queue() instanceof ResizableQueue && random.nextBoolean()) {
      builder.maxWait(Duration.ofNanos(1 << random.nextInt(10, 24)), this::meetFate);
    }
    ThreadPool built = builder.build();
    built.setThreadFactory(config.threadFactory());
    return built;
  }

  /** Returns how many tasks ran. */
  long live() throws InterruptedException {
    List<Thread> submitters =
        Stream.generate(() -> new Thread(this::submitAll)).limit(SUBMITTERS).toList();
    submitters.forEach(Thread::start);
    int shutdownAt = random.nextInt(fates.length() / 2, fates.length() + 1);
    while (nextId.get() < shutdownAt || (random.nextInt(16) > 0 && !pool.getQueue().isEmpty())) {
      meddle();
      LockSupport.parkNanos(50_000);
    }
    do {
      if (random.nextInt(4) > 0) {
        pool.shutdown();
      } else {
        pool.shutdownNow().forEach(this::meetFate);
      }
      meddle();
    } while (random.nextBoolean());

    assertThat(pool.awaitTermination(TIMEOUT_SECONDS, SECONDS)).as("%s terminates", pool).isTrue();
    for (Thread thread : Stream.concat(submitters.stream(), threads.stream()).toList()) {
      thread.join(SECONDS.toMillis(TIMEOUT_SECONDS));
      assertThat(thread.isAlive()).as("%s has leaked", thread).isFalse();
    }
    assertThat(unplanted).isEmpty();
    assertThat(IntStream.range(0, fates.length()).filter(id -> fates.get(id) != 1).limit(10))
        .as("tasks without exactly one fate in %s", pool)
        .isEmpty();
    assertThat(pool.getCompletedTaskCount()).isEqualTo(ran.sum());
    return ran.sum();
  }

  private void submitAll() {
    for (int id = nextId.getAndIncrement(); id < fates.length(); id = nextId.getAndIncrement()) {
      pool.execute(new Numbered(id));
    }
  }

  private void meddle() {
    switch (random.nextInt(7)) {
      case 0 -> pool.setCorePoolSize(random.nextInt(pool.getMaximumPoolSize() + 1));
      case 1 ->
          pool.setMaximumPoolSize(
              random.nextInt(Math.max(1, pool.getCorePoolSize()), MOST_WORKERS + 1));
      case 2 -> pool.allowCoreThreadTimeOut(random.nextBoolean());
      case 3 -> threads.stream().filter(Thread::isAlive).forEach(Thread::interrupt);
      case 4 -> {
        Runnable head = pool.getQueue().peek();
        if (head != null && pool.remove(head)) {
          meetFate(head);
        }
      }
      case 5 -> {
        int max = random.nextInt(1, MOST_WORKERS + 1);
        if (pool instanceof ThreadPool ours) {
          ours.resize(random.nextInt(max + 1), max);
        }
      }
      default -> {
        if (pool.getQueue() instanceof ResizableQueue<?> queue) {
          queue.setCapacity(1 << random.nextInt(8, 20));
        }
      }
    }
  }

  private void meetFate(Runnable task) {
    fates.incrementAndGet(((Numbered) task).id);
  }

  private Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (dying, cause) -> {
          if (!(cause instanceof Planted)) {
            unplanted.add(cause);
          }
        });
    threads.add(thread);
    return thread;
  }
}
