package dev.poolbench.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.tune.Decision.Reason;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AutoSizeTest extends PoolFixture {
  private final List<Decision> heard = new CopyOnWriteArrayList<>();

  @Test
  void close_endsTheSizer_andUnregistersIt() throws Exception {
    AutoSize sizer =
        AutoSize.on(build(ThreadPool.builder().size(1))).between(1, 1).jmx("closing").start();

    sizer.close();

    eventually(() -> !sizer.isRunning());
    assertThat(
            ManagementFactory.getPlatformMBeanServer()
                .isRegistered(new ObjectName("dev.poolbench:type=AutoSize,name=closing")))
        .isFalse();
  }

  @Test
  void tasksThatNeverEnd_getWorkersUpToTheMost_whichLeaveOnceIdle() {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    AutoSize sizer = AutoSize.on(pool).between(1, 3).listener(heard::add).start();

    Semaphore hung = new Semaphore(0);
    for (int i = 0; i < 5; i++) {
      pool.execute(new FutureTask<>(() -> hung.tryAcquire(1, TimeUnit.MINUTES)));
    }
    eventually(() -> pool.getActiveCount() == 3);
    assertThat(pool.getMaximumPoolSize()).isEqualTo(3);
    hung.release(5);
    eventually(() -> pool.getPoolSize() == 1 && heard.get(heard.size() - 1).to() == 1);

    assertThat(heard).map(Decision::reason).startsWith(Reason.STARTED, Reason.STALLED);
    assertThat(sizer.count(Reason.LOAD_FELL)).isPositive();
  }

  @ParameterizedTest
  @EnumSource(Variant.class)
  void parentsThatWaitForQueuedChildren_getWorkersBeyondTheBacklog_inOneStep(Variant variant) {
    ThreadPool pool = build(ThreadPool.builder().variant(variant).size(1));
    for (int i = 0; i < 20; i++) {
      pool.execute(new FutureTask<>(() -> pool.submit(started::incrementAndGet).get()));
    }

    AutoSize.on(pool).between(1, 200).listener(heard::add).start();

    awaitStarted(20);
    eventually(() -> heard.size() > 1);
    assertThat(heard.get(1).to()).isGreaterThan(20);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4})
  void burst_thatAFixedMaximumWouldTake_isTaken(int capacity) {
    ThreadPool pool = build(ThreadPool.builder().size(1).queueCapacity(capacity));
    AutoSize.on(pool).between(1, 40).listener(heard::add).start();

    block(pool, 40 + capacity);

    assertThatThrownBy(() -> block(pool, 1)).isInstanceOf(RejectedExecutionException.class);
    eventually(() -> heard.stream().anyMatch(decision -> decision.to() == 40));
  }

  @Test
  void resizeByHand_stands_andEndsTheSizing() {
    ThreadPool pool = build(ThreadPool.builder().size(9));
    AutoSize sizer = AutoSize.on(pool).between(1, 4).start();
    assertThat(pool.getCorePoolSize()).isEqualTo(4);

    pool.resize(6, 7);
    eventually(() -> !sizer.isRunning());

    assertThat(sizer.decisions())
        .map(Decision::reason)
        .containsExactly(Reason.RESIZED_BY_HAND, Reason.STARTED);
    assertThat(pool.getMaximumPoolSize()).isEqualTo(7);
  }

  @Test
  void jmx_showsDecisions_andAllEndsWithThePool() throws Exception {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    List<Thread> sizing = new CopyOnWriteArrayList<>();
    AutoSize.on(pool)
        .between(2, 4)
        .jmx("a,b=*")
        .listener(any -> sizing.add(Thread.currentThread()))
        .start();
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name =
        new ObjectName("dev.poolbench:type=AutoSize,name=" + ObjectName.quote("a,b=*"));

    assertThat((String[]) server.getAttribute(name, "Decisions"))
        .singleElement()
        .asString()
        .startsWith("1 to 2 workers, STARTED");
    assertThatIllegalStateException()
        .isThrownBy(AutoSize.on(pool).between(3, 4).jmx("a,b=*")::start);
    assertThat(pool.getCorePoolSize()).isEqualTo(2);
    assertThat(server.isRegistered(name)).isTrue();

    pool.close();

    assertThat(server.isRegistered(name)).isFalse();
    eventually(() -> !sizing.isEmpty() && !sizing.get(0).isAlive());
  }

  @Test
  void decisions_sayWhenTheyWereMade_alsoOverJmx() throws Exception {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    Instant before = Instant.now().minusMillis(1);
    AutoSize sizer = AutoSize.on(pool).between(1, 2).jmx("timed").start();
    block(pool, 2);
    eventually(() -> sizer.decisions().size() == 2);

    Instant grown = sizer.decisions().get(0).time();
    assertThat(sizer.decisions().get(1).time()).isAfter(before).isBefore(grown);
    assertThat(grown).isBeforeOrEqualTo(Instant.now());
    ObjectName name = new ObjectName("dev.poolbench:type=AutoSize,name=timed");
    String[] shown =
        (String[]) ManagementFactory.getPlatformMBeanServer().getAttribute(name, "Decisions");
    assertThat(shown[0]).contains(" at " + grown);
  }

  @Test
  void badBounds_areRefused() {
    AutoSize.Builder builder = AutoSize.on(build(ThreadPool.builder()));

    assertThatIllegalArgumentException().isThrownBy(builder::start);
    assertThatIllegalArgumentException().isThrownBy(() -> builder.between(0, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.between(3, 2));
  }

  @ParameterizedTest
  @EnumSource(Variant.class)
  void withMaxWaitToo_everyTaskMeetsOneFate(Variant variant) {
    AtomicIntegerArray fates = new AtomicIntegerArray(1 << 20);
    record Numbered(int id, AtomicIntegerArray fates) implements Runnable {
      @Override
      public void run() {
        fates.incrementAndGet(id);
        LockSupport.parkNanos(5_000_000);
      }
    }
    Consumer<Runnable> meetFate = task -> fates.incrementAndGet(((Numbered) task).id());
    ThreadPool pool =
        build(
            ThreadPool.builder()
                .variant(variant)
                .size(1)
                .queueCapacity(64)
                .maxWait(Duration.ofMillis(3), meetFate)
                .policy((task, full) -> meetFate.accept(task)));
    AutoSize sizer = AutoSize.on(pool).between(1, 16).start();
    int sent = 0;
    while (sizer.decisions().size() < 4 || pool.snapshot().expired() == 0) {
      for (int i = 0; i < 20; i++) {
        pool.execute(new Numbered(sent++, fates));
      }
      LockSupport.parkNanos(500_000);
    }
    pool.shutdownNow().forEach(meetFate);
    pool.close();

    assertThat(IntStream.range(0, sent).filter(id -> fates.get(id) != 1)).isEmpty();
    assertThat(sizer.isRunning()).isFalse();
  }

  @Test
  void listenerThatThrowsOrInterrupts_isReported_andTheSizingGoesOn() {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    List<Throwable> reported = new CopyOnWriteArrayList<>();
    AutoSize.on(pool)
        .between(1, 2)
        .listener(
            decision -> {
              Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> reported.add(e));
              Thread.currentThread().interrupt();
              fail();
            })
        .start();
    eventually(() -> reported.size() == 1);

    block(pool, 2);

    awaitStarted(2);
    eventually(() -> reported.size() == 2);
  }

  @Test
  void threadThatCannotStart_isReported_andTheSizingGoesOn() {
    ThreadPool pool = poolWhoseSecondThreadFails();
    List<Throwable> reported = new CopyOnWriteArrayList<>();
    AutoSize sizer =
        AutoSize.on(pool)
            .between(1, 2)
            .listener(
                decision -> {
                  Thread.currentThread()
                      .setUncaughtExceptionHandler((thread, e) -> reported.add(e));
                  heard.add(decision);
                })
            .start();
    eventually(() -> heard.size() == 1);

    block(pool, 2);

    eventually(() -> heard.size() == 2);
    assertThat(reported).singleElement().hasToString("java.lang.IllegalStateException: planted");
    assertThat(heard.get(1).to()).isEqualTo(2);
    assertThat(sizer.isRunning()).isTrue();
  }

  @Test
  void interruptedSubmitter_growsAFullPool_andKeepsItsFlag() {
    ThreadPool pool = build(ThreadPool.builder().size(1).queueCapacity(1));
    AutoSize.on(pool).between(1, 8).start();

    Thread.currentThread().interrupt();
    try {
      block(pool, 9);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void closedSizer_leavesAFullPoolAlone() {
    ThreadPool pool = build(ThreadPool.builder().size(1).queueCapacity(1));
    AutoSize.on(pool).between(1, 8).start().close();

    assertThatThrownBy(() -> block(pool, 3)).isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.getMaximumPoolSize()).isOne();
  }

  @Test
  void changeOfOneSize_endsTheSizing_andTheListenerHearsOfIt() {
    ThreadPool core = build(ThreadPool.builder().size(2));
    ThreadPool max = build(ThreadPool.builder().size(2));
    AutoSize.on(core).between(2, 2).listener(heard::add).start();
    AutoSize.on(max).between(2, 2).listener(heard::add).start();

    core.setCorePoolSize(1);
    max.setMaximumPoolSize(3);

    eventually(
        () -> heard.stream().filter(it -> it.reason() == Reason.RESIZED_BY_HAND).count() == 2);
  }

  @Test
  void endedSizer_isNotKeptByItsPool() {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    WeakReference<AutoSize> closed =
        new WeakReference<>(AutoSize.on(pool).between(1, 1).jmx("kept").start());
    closed.get().close();
    WeakReference<AutoSize> overruled =
        new WeakReference<>(AutoSize.on(pool).between(1, 1).start());
    pool.resize(2, 2);

    eventually(
        () -> {
          System.gc();
          return closed.refersTo(null) && overruled.refersTo(null);
        });
  }

  @Test
  void startThatFails_leavesNothingRegistered() throws Exception {
    ThreadPool pool = poolWhoseSecondThreadFails();
    block(pool, 2);

    assertThatThrownBy(AutoSize.on(pool).between(2, 2).jmx("failed")::start).hasMessage("planted");
    assertThat(
            ManagementFactory.getPlatformMBeanServer()
                .isRegistered(new ObjectName("dev.poolbench:type=AutoSize,name=failed")))
        .isFalse();
  }

  @Test
  void fullPool_isNotGrown_overAResizeThatTheSizerHasYetToSee() {
    ThreadPool pool = build(ThreadPool.builder().size(2).queueCapacity(1));
    block(pool, 2);
    awaitStarted(2);
    AutoSize sizer = AutoSize.on(pool).between(1, 8).start();
    pool.setCorePoolSize(1);

    assertThatThrownBy(() -> block(pool, 2)).isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.getMaximumPoolSize()).isEqualTo(2);
    assertThat(sizer.count(Reason.RESIZED_BY_HAND)).isOne();
  }

  private ThreadPool poolWhoseSecondThreadFails() {
    AtomicInteger threads = new AtomicInteger();
    return kept(
        ThreadPool.builder()
            .size(1)
            .threadFactory(
                worker -> {
                  if (threads.incrementAndGet() == 2) {
                    fail();
                  }
                  return new Thread(worker);
                })
            .build());
  }
}
