package dev.poolbench.reject;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.queue.TaskQueue;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
@ParameterizedClass
@ValueSource(strings = {"CAS", "LOCK", "SPLIT", "jdk"})
class RejectionsTest extends PoolFixture {
  private final String type;
  private final FutureTask<Thread> task = new FutureTask<>(Thread::currentThread);

  RejectionsTest(String type) {
    this.type = type;
  }

  /** One busy worker, and as many tasks waiting as the queue holds. */
  private ThreadPoolExecutor full(BlockingQueue<Runnable> queue, RejectedExecutionHandler policy) {
    ThreadPoolExecutor pool =
        kept(
            type.equals("jdk")
                ? new ThreadPoolExecutor(1, 1, 1, HOURS, queue, policy)
                : ThreadPool.builder()
                    .variant(Variant.valueOf(type))
                    .size(1)
                    .queue(queue)
                    .policy(policy)
                    .build());
    block(pool, 1);
    while (queue.remainingCapacity() > 0) {
      pool.execute(new FutureTask<>(() -> 0));
    }
    return pool;
  }

  private ThreadPoolExecutor full(RejectedExecutionHandler policy) {
    return full(new TaskQueue<>(1), policy);
  }

  @Test
  void discard_cancelsFutures_soInvokeAllReturns() throws Exception {
    assertThat(full(Rejections.discard()).invokeAll(List.<Callable<Integer>>of(() -> 1, () -> 2)))
        .allMatch(Future::isCancelled)
        .hasSize(2);
  }

  @Test
  void discard_tellsItsListener() {
    List<Runnable> dropped = new ArrayList<>();
    Runnable plain = () -> {};
    full(Rejections.discard(dropped::add)).execute(plain);

    assertThat(dropped).containsExactly(plain);
  }

  @Test
  void discard_refusesTasksThatHideTheirFuture() {
    ThreadPoolExecutor pool = full(Rejections.discard());

    assertThatThrownBy(() -> CompletableFuture.supplyAsync(() -> 1, pool).join())
        .isInstanceOf(RejectedExecutionException.class);
    assertThatThrownBy(() -> pool.invokeAny(List.<Callable<Integer>>of(() -> 1)))
        .isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void discard_refusesWhatGuavaOrMicrometerHasWrapped_butCancelsTheirFutures() {
    ThreadPoolExecutor pool = full(Rejections.discard());
    ExecutorService metered =
        ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), (ExecutorService) pool, "pool");

    for (Executor wrapper : List.of(metered, MoreExecutors.newSequentialExecutor(pool))) {
      assertThatThrownBy(() -> wrapper.execute(task))
          .isInstanceOf(RejectedExecutionException.class);
      assertThatThrownBy(() -> CompletableFuture.supplyAsync(() -> 1, wrapper))
          .isInstanceOf(RejectedExecutionException.class);
    }
    assertThat(Futures.whenAllComplete(List.of()).call(() -> 1, pool)).isDone();
    assertThat(metered.submit(() -> 1)).isCancelled();
    assertThat(MoreExecutors.listeningDecorator(pool).submit(() -> 1)).isCancelled();
  }

  @Test
  void discardOldest_sparesWhatMicrometerHasWrapped() throws Exception {
    ThreadPoolExecutor pool = full(Rejections.discardOldest());
    ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), (Executor) pool, "pool")
        .execute(task);

    assertThat(pool.submit(() -> 1)).isCancelled();
    gate.countDown();
    assertThat(task.get()).isNotNull();
  }

  @Test
  void discardOldest_afterShutdown_dropsTheNewTask_andTellsItsListener() {
    List<Runnable> dropped = new ArrayList<>();
    ThreadPoolExecutor pool = full(Rejections.discardOldest(dropped::add));
    pool.shutdown();
    pool.execute(task);

    assertThat(dropped).containsExactly(task);
    assertThat(pool.getQueue()).hasSize(1);
  }

  @Test
  void discardOldest_cancelsTheOldest_andRunsTheNew() throws Exception {
    ThreadPoolExecutor pool = full(Rejections.discardOldest());
    Future<?> oldest = (Future<?>) pool.getQueue().element();
    pool.execute(task);
    gate.countDown();

    assertThat(oldest.isCancelled()).isTrue();
    assertThat(task.get()).isNotSameAs(Thread.currentThread());
  }

  @Test
  void discardOldest_onASynchronousQueue_cancelsTheNewTask() {
    full(new SynchronousQueue<>(), Rejections.discardOldest()).execute(task);

    assertThat(task.isCancelled()).isTrue();
  }

  @Test
  void discardOldest_sparesACompletableFuture() {
    ThreadPoolExecutor pool = full(Rejections.discardOldest());
    CompletableFuture<Integer> waiting = CompletableFuture.supplyAsync(() -> 1, pool);
    pool.execute(task);
    gate.countDown();

    assertThat(task.isCancelled()).isTrue();
    assertThat(waiting.join()).isOne();
  }

  @Test
  void discardOldest_underALoweredCapacity_dropsNoAcceptedTask() {
    TaskQueue<Runnable> queue = new TaskQueue<>(100);
    ThreadPoolExecutor pool = full(queue, Rejections.discardOldest());
    queue.setCapacity(1);
    pool.execute(task);

    assertThat(queue).hasSize(100);
    assertThat(task.isCancelled()).isTrue();
  }

  @Test
  void callerRuns_runsInPlace_butThrowsAfterShutdown() throws Exception {
    ThreadPoolExecutor pool = full(Rejections.callerRuns());
    pool.execute(task);
    assertThat(task.get()).isSameAs(Thread.currentThread());

    pool.shutdown();
    assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void block_waitsForRoom() throws Exception {
    Future<?> submission = blockedIn(full(Rejections.block(Duration.ofHours(1))));
    gate.countDown();

    submission.get();
    assertThat(task.get()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void block_thenShutdown_throws_andLeavesNothingQueued(boolean now) {
    ThreadPoolExecutor pool = full(Rejections.block(Duration.ofHours(1)));
    Future<?> submission = blockedIn(pool);
    List<Runnable> returned = now ? pool.shutdownNow() : List.of();
    pool.shutdown();

    // The drain makes room, so it may find this task too.
    if (!returned.contains(task)) {
      assertThatThrownBy(submission::get).hasCauseInstanceOf(RejectedExecutionException.class);
    }
    assertThat(pool.getQueue()).doesNotContain(task);
  }

  @Test
  void block_givesUp_onTimeOrInterrupt() {
    assertThatThrownBy(() -> full(Rejections.block(Duration.ofMillis(5))).execute(task))
        .hasMessageContaining("no room");

    ThreadPoolExecutor patient = full(Rejections.block(Duration.ofHours(1)));
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> patient.execute(task)).isInstanceOf(RejectedExecutionException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void block_thenMoreWorkers_runsTheTaskBesideTheBusyOnes(boolean synchronous) throws Exception {
    ThreadPoolExecutor pool =
        full(
            synchronous ? new SynchronousQueue<>() : new TaskQueue<>(1),
            Rejections.block(Duration.ofHours(1)));
    if (!synchronous) {
      pool.getQueue().clear();
      block(pool, 1);
    }
    Future<?> submission = blockedIn(pool);
    pool.setMaximumPoolSize(4);
    pool.setCorePoolSize(4);

    submission.get();
    assertThat(task.get()).isNotNull();
  }

  @Test
  void block_whenTheMaximumRoseJustBeforeTheWait_usesTheNewWorker() throws Exception {
    RejectedExecutionHandler block = Rejections.block(Duration.ofSeconds(5));
    ThreadPoolExecutor growing =
        full(
            (refused, pool) -> {
              pool.setMaximumPoolSize(2);
              block.rejectedExecution(refused, pool);
            });
    AtomicInteger runs = new AtomicInteger();

    growing.execute(runs::incrementAndGet);

    gate.countDown();
    growing.shutdown();
    assertThat(growing.awaitTermination(20, SECONDS)).isTrue();
    assertThat(runs).hasValue(1);
  }

  @Test
  void block_whenNoWorkerCanStart_stillGivesUpOnTime() {
    ThreadPoolExecutor pool = full(Rejections.block(Duration.ofMillis(5)));
    pool.setThreadFactory(worker -> null);
    pool.setMaximumPoolSize(2);

    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() -> pool.execute(task)).hasMessageContaining("no room");
    }
  }

  @Test
  void block_atTheMaximumSize_waitsItsWholeTime_asOneRejection() {
    RejectedExecutionHandler block = Rejections.block(Duration.ofMillis(70));
    AtomicInteger rejections = new AtomicInteger();
    ThreadPoolExecutor pool =
        full(
            (refused, by) -> {
              rejections.incrementAndGet();
              block.rejectedExecution(refused, by);
            });
    long start = System.nanoTime();

    assertThatThrownBy(() -> pool.execute(task)).hasMessageContaining("no room");

    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(70));
    assertThat(rejections).hasValue(1);
  }

  @Test
  @SuppressWarnings("serial")
  void discardOldest_whenAWorkerEmptiesTheQueueMeanwhile_dropsNothing() {
    BlockingQueue<Runnable> emptying =
        new LinkedBlockingQueue<>(1) {
          @Override
          public Runnable peek() {
            clear();
            return null;
          }
        };

    full(emptying, Rejections.discardOldest()).execute(task);

    assertThat(emptying).containsExactly(task);
    assertThat(task).isNotDone();
  }

  private Future<?> blockedIn(Executor pool) {
    FutureTask<?> submission = new FutureTask<>(() -> pool.execute(task), true);
    Thread submitter = new Thread(submission);
    submitter.start();
    eventually(() -> submitter.getState() == Thread.State.TIMED_WAITING);
    return submission;
  }
}
