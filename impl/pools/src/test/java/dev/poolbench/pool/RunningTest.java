package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.poolbench.monitor.Jmx;
import dev.poolbench.monitor.RunningTask;
import dev.poolbench.queue.LaneQueue;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RunningTest extends PoolFixture {
  private static final Duration A_WHILE = Duration.ofMillis(30);

  private static void letAWhilePass() {
    long start = System.nanoTime();
    eventually(() -> System.nanoTime() - start > A_WHILE.toNanos());
  }

  private static PoolBuilder timed() {
    return ThreadPool.builder().size(1).timing(Duration.ofMinutes(1));
  }

  @ParameterizedTest
  @EnumSource(Variant.class)
  void busyWorkers_showTheCallersTasks_oldestFirst_evenOnceCancelled(Variant variant) {
    ThreadPool pool =
        build(
            ThreadPool.builder()
                .variant(variant)
                .size(3)
                .decorator(task -> new FutureTask<>(task, null)));
    Semaphore deaf = new Semaphore(0);
    AtomicReference<Thread> worker = new AtomicReference<>();
    Callable<Boolean> first =
        () -> {
          worker.set(Thread.currentThread());
          deaf.acquireUninterruptibly();
          return true;
        };
    Runnable second = () -> pass(gate);
    long before = System.nanoTime();
    Future<?> future = pool.submit(first);
    try {
      eventually(() -> worker.get() != null);
      letAWhilePass();
      pool.execute(second);
      future.cancel(true);
      eventually(() -> pool.running().size() == 2);

      List<RunningTask> running = pool.running();

      assertThat(running).map(RunningTask::task).containsExactly(first, second);
      assertThat(running.get(0).thread()).isSameAs(worker.get());
      assertThat(running.get(0).age())
          .isBetween(A_WHILE, Duration.ofNanos(System.nanoTime() - before));
    } finally {
      deaf.release();
    }
    gate.countDown();
    eventually(() -> pool.running().isEmpty());
    assertThat(pool.snapshot().oldestRunning()).isZero();
  }

  @Test
  void withoutTiming_anAgeCountsFromTheFirstLook_andAnewForTheNextRun() {
    ThreadPool pool = build(ThreadPool.builder().size(1).queue(new LinkedBlockingQueue<>()));
    Semaphore release = new Semaphore(1);
    Runnable task = release::acquireUninterruptibly;
    Stream.of(task, task, task).forEach(pool::execute);
    try {
      eventually(() -> pool.getCompletedTaskCount() == 1 && pool.running().size() == 1);
      letAWhilePass();
      assertThat(pool.snapshot().oldestRunning()).isGreaterThan(A_WHILE);
      assertThat(pool.snapshot().oldestQueued()).isEmpty();

      long before = System.nanoTime();
      release.release();
      eventually(() -> pool.getCompletedTaskCount() == 2 && pool.running().size() == 1);
      assertThat(pool.running().get(0).age())
          .isLessThan(Duration.ofNanos(System.nanoTime() - before));
    } finally {
      release.release(2);
    }
  }

  @Test
  void withTiming_aTaskFromTheBacklogHasItsAgeAtTheFirstLook() {
    ThreadPool pool = build(timed());
    Semaphore release = new Semaphore(0);
    pool.execute(release::acquireUninterruptibly);
    block(pool, 1);
    release.release();
    awaitStarted(1);
    letAWhilePass();

    assertThat(pool.running().get(0).age()).isGreaterThan(A_WHILE);
  }

  private record Ranked(int rank) implements Runnable {
    @Override
    public void run() {}
  }

  static Stream<PoolBuilder> queues() {
    return Stream.of(
        timed(),
        timed().queue(new LaneQueue<>()),
        timed().priority(Ranked.class, Comparator.comparing(Ranked::rank)));
  }

  @ParameterizedTest
  @MethodSource("queues")
  void oldestQueued_isTheOneThatCameFirst_whereverItStands(PoolBuilder builder) throws Exception {
    ThreadPool pool = build(builder);
    ObjectName bean = Jmx.register(pool, "stalled");
    block(pool, 1);
    pool.execute(new Ranked(9));
    letAWhilePass();
    long before = System.nanoTime();
    Thread other = new Thread(() -> pool.execute(new Ranked(1)));
    other.start();
    other.join();

    assertThat(pool.snapshot().oldestQueued().orElseThrow()).isGreaterThan(A_WHILE);
    assertThat(
            (long)
                ManagementFactory.getPlatformMBeanServer().getAttribute(bean, "OldestQueuedMillis"))
        .isGreaterThanOrEqualTo(A_WHILE.toMillis());
    pool.remove(new Ranked(9));
    assertThat(pool.snapshot().oldestQueued().orElseThrow())
        .isPositive()
        .isLessThan(Duration.ofNanos(System.nanoTime() - before));
    pool.remove(new Ranked(1));
    assertThat(pool.snapshot().oldestQueued()).contains(Duration.ZERO);
  }

  /** Each task knows when it can have begun, so an age that belongs to another run shows. */
  @Test
  void whileTasksFlyPast_noneIsOlderThanItCanBe() {
    record Stamped(long madeNanos) implements Runnable {
      @Override
      public void run() {}
    }
    ThreadPool pool = build(ThreadPool.builder().size(2).queueCapacity(Integer.MAX_VALUE));
    for (int task = 0; task < 200_000; task++) {
      pool.execute(new Stamped(System.nanoTime()));
      for (RunningTask running : pool.running()) {
        long made = ((Stamped) running.task()).madeNanos();
        assertThat(running.age().toNanos()).isBetween(0L, System.nanoTime() - made);
      }
    }
  }

  @Test
  void timingListeners_hearEachTask_andOneThatThrowsCostsNothing() {
    ThreadPool pool = kept(timed().uncaughtExceptionHandler((thread, planted) -> fail()).build());
    Queue<Long> waits = new ConcurrentLinkedQueue<>();
    Queue<Long> runs = new ConcurrentLinkedQueue<>();
    pool.addTimingListeners(nanos -> fail(), nanos -> fail());
    pool.addTimingListeners(waits::add, runs::add);
    block(pool, 2);
    awaitStarted(1);
    letAWhilePass();
    gate.countDown();
    pool.close();

    assertThat(waits).hasSize(2).last().matches(nanos -> nanos > A_WHILE.toNanos());
    assertThat(runs).hasSize(2).first().matches(nanos -> nanos > A_WHILE.toNanos());
    assertThat(pool.snapshot().failed()).isZero();
    assertThatIllegalStateException()
        .isThrownBy(() -> build(ThreadPool.builder()).addTimingListeners(waits::add, runs::add));
  }
}
