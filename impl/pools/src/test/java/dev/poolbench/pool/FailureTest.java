package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Thread factories, queues and futures that misbehave, beyond what the contract asks of any pool.
 */
@Timeout(60)
@ParameterizedClass
@EnumSource(Variant.class)
@SuppressWarnings({"serial", "FutureReturnValueIgnored"})
class FailureTest extends PoolFixture {
  private final PoolBuilder builder;

  FailureTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).size(1);
  }

  /** A factory whose first call takes a step in place of making a thread. */
  private static ThreadFactory onceInstead(Runnable step) {
    AtomicBoolean first = new AtomicBoolean(true);
    return worker -> {
      if (!first.getAndSet(false)) {
        return new Thread(worker);
      }
      step.run();
      return null;
    };
  }

  @ParameterizedTest
  @CsvSource({"0, false", "0, true", "1, false", "1, true"})
  void shutdownWhileAWorkerFailsToStart_stillTerminates(int core, boolean throwing) {
    ThreadPool pool = build(builder.sizes(core, 1));
    pool.setThreadFactory(
        onceInstead(
            () -> {
              pool.shutdownNow();
              if (throwing) {
                fail();
              }
            }));

    // With no core, the task was queued first, and shutdownNow has handed it back.
    Throwable thrown =
        catchThrowable(core == 0 ? () -> pool.execute(() -> {}) : pool::prestartCoreThread);

    assertThat(thrown != null).isEqualTo(throwing && core == 1);
    assertThat(pool.isTerminated()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void taskThatCountedOnAWorkerThatFailsToStart_getsAnother(int core) {
    ThreadPool pool = build(builder.sizes(core, 1));
    pool.setThreadFactory(
        onceInstead(
            () -> {
              block(pool, 1);
              fail();
            }));

    assertThatThrownBy(() -> pool.execute(() -> {})).hasMessage("planted");
    awaitStarted(1);
  }

  @Test
  void secondFailureToStartAWorker_isSuppressedByTheFirst() {
    ThreadPool pool = build(builder);
    pool.getQueue().add(() -> {});
    pool.setThreadFactory(
        worker -> {
          throw new IllegalStateException("no thread");
        });
    assertThat(catchThrowable(pool::prestartCoreThread).getSuppressed()).hasSize(1);

    IllegalStateException same = new IllegalStateException("no thread");
    pool.setThreadFactory(
        worker -> {
          throw same;
        });
    assertThatThrownBy(pool::prestartCoreThread).isSameAs(same);
  }

  @Test
  void failureToReplaceAWorker_isSuppressedByWhatKilledIt() throws Exception {
    CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
    ThreadPool pool =
        kept(builder.uncaughtExceptionHandler((thread, e) -> uncaught.complete(e)).build());

    pool.execute(
        () -> {
          pool.setThreadFactory(
              worker -> {
                throw new IllegalStateException("no thread");
              });
          fail();
        });

    assertThat(uncaught.get().getSuppressed())
        .extracting(Throwable::getMessage)
        .containsExactly("no thread");
  }

  @Test
  void taskWhoseWorkerFailedToStart_isNoReasonToGrow() {
    ThreadPool pool = build(builder.sizes(1, 4).growth(Growth.THREADS_FIRST));
    pool.setThreadFactory(onceInstead(PoolFixture::fail));
    assertThatThrownBy(() -> pool.execute(() -> {})).hasMessage("planted");
    pool.prestartCoreThread();

    block(pool, 1);

    awaitStarted(1);
    assertThat(pool.getLargestPoolSize()).isOne();
  }

  @Test
  void purge_onAFailFastQueue_stillDropsOnlyTheCancelled() {
    BlockingQueue<Runnable> failFast =
        new LinkedBlockingQueue<>() {
          @Override
          public Iterator<Runnable> iterator() {
            throw new ConcurrentModificationException();
          }
        };
    ThreadPool pool = kept(builder.queue(failFast).threadFactory(worker -> null).build());
    Future<?> wanted = pool.submit(() -> {});
    pool.submit(() -> {}).cancel(false);
    pool.shutdown();

    pool.purge();
    assertThat(failFast.toArray()).containsExactly(wanted);

    wanted.cancel(false);
    pool.purge();
    assertThat(pool.isTerminated()).isTrue();
    assertThat(pool.snapshot().submitted()).isEqualTo(2);
  }

  @Test
  void shutdownNow_onAQueueThatDrainsOnlyWhatIsDue_returnsTheRestToo() {
    BlockingQueue<Runnable> nothingDue =
        new LinkedBlockingQueue<>() {
          @Override
          public int drainTo(java.util.Collection<? super Runnable> sink) {
            return 0;
          }
        };
    ThreadPool pool = build(builder.queue(nothingDue));
    block(pool, 3);

    assertThat(pool.shutdownNow()).hasSize(2);
  }

  @Test
  void queueOfAnotherKind_isNeverPolledInPlaceOfTake() throws Exception {
    BlockingQueue<Runnable> takeOnly =
        new LinkedBlockingQueue<>() {
          @Override
          public Runnable poll() {
            throw new UnsupportedOperationException();
          }
        };
    ThreadPool pool = build(builder.queue(takeOnly));

    assertThat(pool.submit(Thread::currentThread).get())
        .isSameAs(pool.submit(Thread::currentThread).get());
  }

  @Test
  void futureWhoseOutcomeCannotBeRead_keepsTheWorkerAndItsInterrupt() throws Exception {
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    ThreadPool pool =
        kept(
            new CasThreadPool(ThreadPool.builder()) {
              @Override
              protected void afterExecute(Runnable task, Throwable failure) {
                interrupted.complete(failure == null && Thread.interrupted());
              }
            });

    pool.execute(
        new FutureTask<>(() -> 1) {
          @Override
          public Integer get(long timeout, TimeUnit unit) throws InterruptedException {
            throw new InterruptedException();
          }
        });

    assertThat(interrupted.get()).isTrue();
  }
}
