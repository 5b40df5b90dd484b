package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.monitor.Snapshot;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class MaxWaitTest extends PoolFixture {
  private static final Duration LONGEST = Duration.ofMillis(5);

  private final Queue<Runnable> dropped = new ConcurrentLinkedQueue<>();
  private final AtomicInteger ran = new AtomicInteger();

  private ThreadPool held(PoolBuilder builder) {
    ThreadPool pool = build(builder.size(1));
    block(pool, 1);
    awaitStarted(1);
    return pool;
  }

  private static void outwaitTheLimit() {
    long start = System.nanoTime();
    eventually(() -> System.nanoTime() - start > 2 * LONGEST.toNanos());
  }

  private void releaseTooLate(ThreadPool pool) {
    outwaitTheLimit();
    gate.countDown();
    pool.close();
  }

  @ParameterizedTest
  @EnumSource(Variant.class)
  void staleTasks_areDroppedAndCounted_butNotCompleted(Variant variant) {
    ThreadPool pool = held(ThreadPool.builder().variant(variant).maxWait(LONGEST, dropped::add));
    Runnable plain = ran::incrementAndGet;
    pool.execute(plain);
    Future<?> future = pool.submit(plain);

    releaseTooLate(pool);

    assertThat(ran).hasValue(0);
    assertThat(future).isCancelled();
    assertThat(dropped).containsExactly(plain, (Runnable) future);
    assertThat(pool.snapshot())
        .extracting(Snapshot::submitted, Snapshot::completed, Snapshot::expired, Snapshot::rejected)
        .containsExactly(3L, 1L, 2L, 0L);
  }

  static Stream<PoolBuilder> queuesOfFour() {
    return Stream.of(
        ThreadPool.builder().queueCapacity(4),
        ThreadPool.builder().queue(new LaneQueue<>(4)),
        ThreadPool.builder().queueCapacity(4).priority(String.class, String::compareTo));
  }

  @ParameterizedTest
  @MethodSource("queuesOfFour")
  void staleTasks_makeRoomForAFreshOne_whileAllWorkersHang(PoolBuilder builder) {
    ThreadPool pool = held(builder.maxWait(LONGEST, dropped::add));
    Runnable plain = ran::incrementAndGet;
    CompletableFuture<Void> hidden = CompletableFuture.runAsync(() -> {}, pool);
    Future<?> givenUp = pool.submit(plain);
    givenUp.cancel(false);
    Future<?> stale = pool.submit(plain);
    pool.execute(plain);
    outwaitTheLimit();

    Future<?> fresh = pool.submit(plain);

    assertThat(stale).isCancelled();
    assertThat(dropped).containsExactly((Runnable) stale, plain);
    assertThat(pool.getQueue()).hasSize(2).contains((Runnable) fresh);
    assertThat(hidden).isNotDone();
    assertThat(pool.snapshot())
        .extracting(Snapshot::submitted, Snapshot::expired, Snapshot::rejected)
        .containsExactly(6L, 2L, 0L);
  }

  @Test
  void freshTasks_keepTheirPlaces() {
    ThreadPool pool = held(ThreadPool.builder().queueCapacity(1).maxWait(Duration.ofHours(1)));
    block(pool, 1);

    assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.snapshot().expired()).isZero();
  }

  @Test
  void blockedSubmitter_getsThePlaceOfATaskThatGoesStale() {
    ThreadPool pool =
        held(
            ThreadPool.builder()
                .queueCapacity(1)
                .maxWait(Duration.ofMillis(100))
                .policy(Rejections.block(Duration.ofSeconds(20))));
    Future<?> stale = pool.submit(() -> {});

    block(pool, 1);

    assertThat(stale).isCancelled();
  }

  @Test
  void freshTask_runs() throws Exception {
    ThreadPool pool = held(ThreadPool.builder().maxWait(Duration.ofHours(1)));
    Future<Integer> future = pool.submit(ran::incrementAndGet);
    gate.countDown();

    assertThat(future.get(20, SECONDS)).isEqualTo(1);
  }

  @Test
  void hiddenFuture_stillEnds_andACancelledOneIsNotCounted() {
    ThreadPool pool = held(ThreadPool.builder().maxWait(LONGEST, dropped::add));
    CompletableFuture<Integer> hidden = CompletableFuture.supplyAsync(ran::incrementAndGet, pool);
    pool.submit(() -> {}).cancel(false);

    releaseTooLate(pool);

    assertThat(hidden).isCompletedWithValue(1);
    assertThat(dropped).isEmpty();
  }

  @Test
  void listenerThatThrows_isReported_andCostsNoWorker() {
    Queue<Thread> reporters = new ConcurrentLinkedQueue<>();
    ThreadPool pool =
        kept(
            ThreadPool.builder()
                .size(1)
                .maxWait(LONGEST, task -> fail())
                .uncaughtExceptionHandler((thread, planted) -> reporters.add(thread))
                .build());
    block(pool, 3);

    releaseTooLate(pool);

    assertThat(reporters).hasSize(2).containsOnly(reporters.peek());
  }

  @Test
  void builder_refusesWhatCannotWork() {
    assertThatIllegalArgumentException()
        .isThrownBy(ThreadPool.builder().maxWait(Duration.ZERO)::build);
    assertThatIllegalArgumentException()
        .isThrownBy(ThreadPool.builder().maxWait(LONGEST).queue(new LinkedBlockingQueue<>())::build)
        .withMessageContaining("maxWait");
  }

  @Test
  void listener_doesNotInheritTheInterruptOfTheTaskBefore() {
    Queue<Boolean> interrupted = new ConcurrentLinkedQueue<>();
    ThreadPool pool =
        build(
            ThreadPool.builder()
                .size(1)
                .maxWait(LONGEST, task -> interrupted.add(Thread.currentThread().isInterrupted())));
    pool.execute(
        () -> {
          pass(gate);
          Thread.currentThread().interrupt();
        });
    block(pool, 1);

    releaseTooLate(pool);

    assertThat(interrupted).containsExactly(false);
  }

  @Test
  void droppedTasks_noLongerCallForWorkers() {
    ThreadPool pool =
        held(ThreadPool.builder().growth(Growth.THREADS_FIRST).maxWait(LONGEST, dropped::add));
    Thread worker = pool.running().get(0).thread();
    block(pool, 3);
    outwaitTheLimit();
    gate.countDown();
    eventually(() -> dropped.size() == 3 && worker.getState() == Thread.State.WAITING);

    pool.resize(1, 4);
    pool.execute(() -> {});
    pool.close();

    assertThat(pool.getLargestPoolSize()).isOne();
  }
}
