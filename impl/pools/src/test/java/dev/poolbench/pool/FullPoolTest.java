package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.queue.LaneQueue;
import dev.poolbench.reject.Rejections;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A pool from the builder takes exactly as many tasks as it has workers and capacity. */
@Timeout(60)
@ParameterizedClass
@EnumSource(Variant.class)
class FullPoolTest extends PoolFixture {
  private static final int WORKERS = 32;

  private final PoolBuilder builder;

  FullPoolTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).size(WORKERS);
  }

  static Stream<Named<UnaryOperator<PoolBuilder>>> shapes() {
    return Stream.of(
        Named.of("capacity 4", b -> b.queueCapacity(4)),
        Named.of("capacity 0", b -> b.queueCapacity(0)),
        Named.of("capacity 0, timed", b -> b.queueCapacity(0).timing(Duration.ofMinutes(1))),
        Named.of("threads first", b -> b.queueCapacity(1).growth(Growth.THREADS_FIRST)),
        Named.of("half are core", b -> b.queueCapacity(2).sizes(WORKERS / 2, WORKERS)),
        Named.of("lanes", b -> b.queue(new LaneQueue<>(4))),
        Named.of(
            "priority", b -> b.queueCapacity(4).priority(String.class, Comparator.naturalOrder())),
        Named.of("array", b -> b.queue(new ArrayBlockingQueue<>(4))),
        Named.of("synchronous", b -> b.queue(new SynchronousQueue<>())));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void burst_onIdleWorkers_fillsThemAndTheQueue(UnaryOperator<PoolBuilder> shape) {
    ThreadPool pool = build(shape.apply(builder));
    pool.prestartAllCoreThreads();
    int capacity = pool.settings().queueCapacity();

    block(pool, WORKERS + capacity);

    assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
    awaitStarted(WORKERS);
    assertThat(pool.getQueue()).hasSize(capacity);
    assertThat(pool.snapshot().rejected()).isOne();
  }

  @Test
  void interruptedSubmitter_isAdmitted_andKeepsItsFlag() {
    ThreadPool pool = build(builder.queueCapacity(0));
    pool.prestartAllCoreThreads();

    Thread.currentThread().interrupt();
    try {
      block(pool, WORKERS);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void submitter_thatHasSeenItsFutureEnd_findsTheWorkerFree() throws Exception {
    ThreadPool pool = build(builder.size(1).queueCapacity(0));

    for (int i = 0; i < 2_000; i++) {
      pool.submit(() -> {}).get();
    }

    assertThat(pool.snapshot().rejected()).isZero();
  }

  @Test
  void action_thatGrowsAFullPool_savesTheTask_untilItIsWithdrawn() {
    ThreadPool pool = build(builder.size(1).queueCapacity(1));
    Runnable withdraw = pool.whenFull(max -> pool.resize(max + 1, max + 1));

    block(pool, 5);
    withdraw.run();

    awaitStarted(4);
    assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void blockPolicy_takesThePlaceOfACancelledFuture_evenInItsLastMoment() {
    ThreadPool pool =
        build(builder.size(1).queueCapacity(1).policy(Rejections.block(Duration.ZERO)));
    block(pool, 1);
    pool.submit(() -> {}).cancel(false);

    Runnable fresh = () -> {};
    pool.execute(fresh);

    assertThat(pool.getQueue()).containsExactly(fresh);
  }

  @Test
  void worker_thatNeverComes_endsInARejection_andNotInAHang() {
    ThreadPool pool =
        kept(
            builder
                .size(1)
                .queueCapacity(0)
                .threadFactory(
                    worker ->
                        new Thread(
                            () -> {
                              pass(gate);
                              worker.run();
                            }))
                .build());
    pool.prestartAllCoreThreads();

    assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void workers_thatSubmitFromAHook_doNotWaitForEachOther() throws Exception {
    AtomicInteger refused = new AtomicInteger();
    CountDownLatch inHook = new CountDownLatch(2);
    int attempts = 100; // A wait of a second for each would exceed the fixture's patience.
    ThreadPool pool =
        kept(
            new CasThreadPool(
                ThreadPool.builder()
                    .size(2)
                    .queueCapacity(0)
                    .policy((task, full) -> refused.incrementAndGet())) {
              @Override
              protected void afterExecute(Runnable task, Throwable failure) {
                if (task instanceof FutureTask) {
                  inHook.countDown();
                  pass(inHook);
                  for (int i = 0; i < attempts; i++) {
                    block(this, 1);
                  }
                }
              }
            });
    pool.submit(() -> {}).get();
    pool.submit(() -> {}).get();

    eventually(() -> refused.get() + started.get() == 2 * attempts);
  }

  @Test
  void usersQueue_thatRefusesOnPurpose_goesStraightToThePolicy() {
    AtomicInteger offers = new AtomicInteger();
    @SuppressWarnings("serial")
    LinkedBlockingQueue<Runnable> refusing =
        new LinkedBlockingQueue<>() {
          @Override
          public boolean offer(Runnable task) {
            offers.incrementAndGet();
            return false;
          }
        };
    ThreadPool pool = build(builder.size(1).queue(refusing).policy((task, full) -> {}));
    pool.prestartAllCoreThreads();

    pool.execute(() -> {});

    assertThat(offers).hasValue(1);
  }

  @Test
  void capacityZero_servesABlockedSubmitter_whenAWorkerComesFree() throws Exception {
    ThreadPool pool =
        build(builder.size(1).queueCapacity(0).policy(Rejections.block(Duration.ofHours(1))));
    block(pool, 1);
    FutureTask<Void> submission = new FutureTask<>(() -> block(pool, 1), null);
    new Thread(submission).start();
    eventually(() -> pool.snapshot().rejected() == 1);

    gate.countDown();

    submission.get();
    awaitStarted(2);
  }

  @Test
  void capacityZero_isChosenOnlyAtTheStart() {
    ThreadPool pool = build(builder.queueCapacity(0));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> pool.reconfigure(now -> now.withSizes(1, 1).withQueueCapacity(5)))
        .withMessageContaining("capacity of 0");
    assertThat(pool.getMaximumPoolSize()).isEqualTo(WORKERS);

    pool.resize(2, 2);
    assertThat(pool.settings().queueCapacity()).isZero();
  }

  @Test
  void interruptedSubmitter_thatIsRejected_keepsItsFlag() {
    ThreadPool pool = build(builder.size(1).queueCapacity(0));
    block(pool, 1);

    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void action_thatDoesNotGrowThePool_isAskedOnce() {
    ThreadPool pool = build(builder.size(1).queueCapacity(1));
    AtomicInteger asked = new AtomicInteger();
    pool.whenFull(max -> assertThat(asked.incrementAndGet()).isOne());
    block(pool, 2);

    assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
    assertThat(asked).hasValue(1);
  }

  @Test
  void action_savesATask_alsoOnAUsersQueue() {
    @SuppressWarnings("serial")
    BlockingQueue<Runnable> refusing =
        new LinkedBlockingQueue<>() {
          @Override
          public boolean offer(Runnable task) {
            return false;
          }
        };
    ThreadPool pool = build(builder.size(1).queue(refusing));
    pool.whenFull(max -> pool.resize(2, 2));

    block(pool, 2);

    awaitStarted(2);
    assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
  }
}
