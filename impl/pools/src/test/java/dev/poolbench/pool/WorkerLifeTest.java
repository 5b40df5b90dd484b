package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.testing.GcFinalization;
import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** When a worker is woken, and what is left of it when it has gone. */
@Timeout(60)
@ParameterizedClass
@EnumSource(Variant.class)
@SuppressWarnings("serial")
class WorkerLifeTest extends PoolFixture {
  private final AtomicInteger interrupts = new AtomicInteger();
  private final Queue<WeakReference<Runnable>> workers = new ConcurrentLinkedQueue<>();
  private final PoolBuilder builder;

  WorkerLifeTest(Variant variant) {
    builder = ThreadPool.builder().variant(variant).size(1).threadFactory(this::watched);
  }

  private Thread watched(Runnable worker) {
    workers.add(new WeakReference<>(worker));
    Thread thread =
        new Thread(worker) {
          @Override
          public void interrupt() {
            interrupts.incrementAndGet();
            super.interrupt();
          }
        };
    thread.setUncaughtExceptionHandler((dying, planted) -> {});
    return thread;
  }

  @Test
  void worker_isWokenNeitherByASetterThatChangesNothing_norWhileItIsBusy() throws Exception {
    ThreadPool pool = kept(builder.coreThreadsTimeOut(true).build());
    Thread worker = pool.submit(Thread::currentThread).get();
    eventually(() -> worker.getState() == Thread.State.TIMED_WAITING);
    assertThat(pool.getActiveCount()).isZero();

    pool.setCorePoolSize(1);
    block(pool, 1);
    awaitStarted(1);
    pool.shutdown();

    assertThat(interrupts).hasValue(0);
  }

  @Test
  void workersThatWaitForATaskThatIsRemovedAfterShutdown_allLeave() {
    Semaphore waiting = new Semaphore(0);
    BlockingQueue<Runnable> nothingDue =
        new LinkedBlockingQueue<>() {
          @Override
          public Runnable take() throws InterruptedException {
            waiting.release();
            return new SynchronousQueue<Runnable>().take();
          }
        };
    ThreadPool pool = kept(builder.size(3).queue(nothingDue).build());
    block(pool, 1);
    pool.prestartAllCoreThreads();
    waiting.acquireUninterruptibly(2);
    pool.execute(() -> {});
    pool.shutdown();
    waiting.acquireUninterruptibly(2);

    pool.remove(nothingDue.element());

    eventually(() -> pool.getPoolSize() == 1);
  }

  @Test
  void workersThatDiedOrRetired_areForgotten() {
    ThreadPool pool = kept(builder.build());
    pool.execute(PoolFixture::fail);
    eventually(() -> workers.size() == 2);

    pool.close();

    workers.forEach(GcFinalization::awaitClear);
  }

  @Test
  void workerWhoseThreadFailsToStart_isNotActive() {
    ThreadFactory exhausted =
        worker ->
            new Thread(worker) {
              @Override
              public synchronized void start() {
                fail();
              }
            };
    ThreadPool pool = kept(builder.threadFactory(exhausted).build());

    assertThatThrownBy(() -> block(pool, 1)).hasMessage("planted");
    assertThat(pool.getActiveCount()).isZero();
  }

  @Test
  void shutdownWhileTheFirstThreadIsMade_rejectsItsTask() {
    ThreadPool pool = kept(builder.build());
    pool.setThreadFactory(
        worker -> {
          pool.shutdown();
          return new Thread(worker);
        });

    assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void shutdownThatSeesATaskWhichIsThenTakenBack_stillTerminates() {
    AtomicReference<ThreadPool> pool = new AtomicReference<>();
    BlockingQueue<Runnable> shuttingDown =
        new LinkedBlockingQueue<>() {
          @Override
          public boolean offer(Runnable task) {
            boolean queued = super.offer(task);
            pool.get().shutdown();
            return queued;
          }
        };
    pool.set(kept(builder.sizes(0, 1).queue(shuttingDown).policy((task, by) -> {}).build()));

    pool.get().execute(() -> {});

    eventually(pool.get()::isTerminated);
  }
}
