package dev.poolbench.testkit.contract.pool;

import static dev.poolbench.testkit.Feature.KEEP_ALIVE;
import static dev.poolbench.testkit.Feature.MANAGEMENT;
import static dev.poolbench.testkit.Feature.QUEUE;
import static dev.poolbench.testkit.Feature.THREAD_FACTORY;
import static dev.poolbench.testkit.contract.QueueRequirement.ANY;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.contract.InJdk;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The getters and setters of {@code ThreadPoolExecutor}, on a live pool. */
final class ManagementRules {
  private ManagementRules() {}

  @Rule("At rest the getters are exact")
  @RequiredFeatures({MANAGEMENT, QUEUE})
  static void getters_atRest_areExact(PoolTrial t) {
    PoolConfig config = t.config(2, 3);
    ThreadPoolExecutor pool = t.pool(config);
    t.task().giveTo(pool).awaitFinish();
    t.occupy(pool, 2);
    t.task().giveTo(pool);
    assertThat(pool.getQueue()).isSameAs(config.queue());
    assertThat(List.of(pool.getPoolSize(), pool.getActiveCount(), pool.getLargestPoolSize()))
        .as("size, active and largest")
        .containsExactly(2, 2, 2);
    assertThat(pool.getTaskCount()).as("task count").isEqualTo(4);
    assertThat(pool.getCompletedTaskCount()).as("completed tasks").isOne();
  }

  @Rule(value = "The constructor refuses bad arguments", queues = ANY)
  @RequiredFeatures({MANAGEMENT, QUEUE, THREAD_FACTORY, KEEP_ALIVE})
  @SuppressWarnings("NullAway")
  static void constructor_withBadArguments_throws(PoolTrial t) {
    expectIllegal("the constructor with a core size of -1", () -> t.pool(t.config(-1, 1)));
    expectIllegal("the constructor with a maximum of 0", () -> t.pool(t.config(0, 0)));
    expectIllegal(
        "the constructor with a maximum below the core size", () -> t.pool(t.config(2, 1)));
    expectIllegal(
        "the constructor with a negative keep-alive",
        () -> t.pool(t.config(1, 1).keepAlive(Duration.ofNanos(-1))));
    expectNullPointer("the constructor with a null queue", () -> t.pool(t.config(1, 1, null)));
    expectNullPointer(
        "the constructor with a null thread factory",
        () -> t.pool(t.config(1, 1).threadFactory(null)));
    expectNullPointer(
        "the constructor with a null handler", () -> t.pool(t.config(1, 1).handler(null)));
  }

  @Rule(value = "The setters refuse bad arguments, and change nothing", queues = ANY)
  @RequiredFeatures(MANAGEMENT)
  @SuppressWarnings("NullAway")
  static void setters_withBadArguments_throw(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(2, 3);
    pool.setKeepAliveTime(0, SECONDS);
    expectIllegal("setCorePoolSize(-1)", () -> pool.setCorePoolSize(-1));
    expectIllegal("setCorePoolSize(4) with a maximum of 3", () -> pool.setCorePoolSize(4));
    expectIllegal("setMaximumPoolSize(0)", () -> pool.setMaximumPoolSize(0));
    expectIllegal("setMaximumPoolSize(1) with a core size of 2", () -> pool.setMaximumPoolSize(1));
    expectIllegal("setKeepAliveTime(-1, SECONDS)", () -> pool.setKeepAliveTime(-1, SECONDS));
    expectIllegal(
        "allowCoreThreadTimeOut(true) with no keep-alive", () -> pool.allowCoreThreadTimeOut(true));
    expectNullPointer("setKeepAliveTime(1, null)", () -> pool.setKeepAliveTime(1, null));
    expectNullPointer("setThreadFactory(null)", () -> pool.setThreadFactory(null));
    expectNullPointer(
        "setRejectedExecutionHandler(null)", () -> pool.setRejectedExecutionHandler(null));
    assertThat(List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize())).containsExactly(2, 3);
    assertThat(pool.getKeepAliveTime(NANOSECONDS)).isZero();
    assertThat(pool.allowsCoreThreadTimeOut()).isFalse();
  }

  private static void expectIllegal(String what, Thrown.Call call) {
    Thrown.expect(IllegalArgumentException.class, what, call);
  }

  private static void expectNullPointer(String what, Thrown.Call call) {
    Thrown.expect(NullPointerException.class, what, call);
  }

  @Rule(value = "Prestarting fills the core size, and no more", queues = ANY)
  @RequiredFeatures(MANAGEMENT)
  static void prestart_startsCoreWorkers(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(3, 4);
    assertThat(pool.prestartCoreThread()).isTrue();
    assertThat(pool.prestartAllCoreThreads()).isEqualTo(2);
    assertThat(pool.prestartCoreThread()).isFalse();
    assertThat(pool.getPoolSize()).isEqualTo(3);
    t.shutDownAndAwait(pool);
    assertThat(pool.prestartAllCoreThreads()).isZero();
  }

  @Rule("Raising the core size starts workers for the backlog")
  @RequiredFeatures(MANAGEMENT)
  static void setCorePoolSize_higher_servesTheBacklog(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(1, 8);
    t.occupy(pool);
    List<RecordedTask> queued = List.of(t.blocker().giveTo(pool), t.blocker().giveTo(pool));
    pool.setCorePoolSize(8);
    queued.forEach(RecordedTask::awaitStart);
    assertThat(pool.getPoolSize()).isEqualTo(3);
  }

  @Rule(value = "Lowering the core size and the keep-alive retires idle workers", queues = ANY)
  @RequiredFeatures({MANAGEMENT, THREAD_FACTORY})
  static void setCorePoolSize_lower_retiresIdleWorkers(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(4, 4);
    pool.prestartAllCoreThreads();
    t.awaitIdle();
    pool.setCorePoolSize(2);
    t.awaitIdle();
    pool.setKeepAliveTime(1, MILLISECONDS);
    t.awaitSteadyThreads(2);
    pool.setCorePoolSize(1);
    t.awaitSteadyThreads(1);
    assertThat(pool.getLargestPoolSize()).isEqualTo(4);
  }

  @Rule(
      value = "Lowering the maximum retires idle workers at once, and busy ones after their task",
      queues = ANY)
  @RequiredFeatures({MANAGEMENT, THREAD_FACTORY})
  static void setMaximumPoolSize_lower_shedsWorkers(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(4, 4);
    List<RecordedTask> busy = t.occupy(pool, 2);
    pool.prestartAllCoreThreads();
    pool.setCorePoolSize(1);
    pool.setMaximumPoolSize(1);
    t.awaitSteadyThreads(2);
    busy.forEach(RecordedTask::release);
    t.awaitSteadyThreads(1);
  }

  @Rule(
      value = "Racing size setters never leave the core size above the maximum",
      queues = ANY,
      inJdk = InJdk.BROKEN_BY_CHANCE)
  @RequiredFeatures(MANAGEMENT)
  static void sizeSetters_thatRace_stayConsistent(PoolTrial t) throws Exception {
    List<ThreadPoolExecutor> pools = Stream.generate(() -> t.pool(1, 3)).limit(300).toList();
    AtomicInteger arrivals = new AtomicInteger();
    t.race(
        () -> inStep(pools, arrivals, pool -> pool.setCorePoolSize(3)),
        () -> inStep(pools, arrivals, pool -> pool.setMaximumPoolSize(2)));
    assertThat(pools.stream().filter(p -> p.getCorePoolSize() > p.getMaximumPoolSize()).count())
        .as("pools with core above maximum")
        .isZero();
  }

  private static void inStep(
      List<ThreadPoolExecutor> pools, AtomicInteger arrivals, Consumer<ThreadPoolExecutor> setter) {
    for (int i = 0; i < pools.size(); i++) {
      PoolTrial.meet(arrivals, i + 1);
      try {
        setter.accept(pools.get(i));
      } catch (IllegalArgumentException lostTheRace) {
        // One of the two calls must be refused.
      }
    }
  }

  @Rule(value = "A new thread factory makes the next worker", queues = ANY)
  @RequiredFeatures(MANAGEMENT)
  static void setThreadFactory_takesEffect(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(t.config(1, 1).threadFactory(new RecordingThreads()));
    pool.setThreadFactory(t.threads);
    t.occupy(pool);
    assertThat(pool.getThreadFactory()).isSameAs(t.threads);
    assertThat(t.threads.made()).isOne();
  }

  @Rule("remove and purge take waiting tasks out of the queue")
  @RequiredFeatures({MANAGEMENT, QUEUE})
  static void removeAndPurge_dropWaitingTasks(PoolTrial t) {
    ThreadPoolExecutor pool = t.pool(1, 1);
    RecordedTask busy = t.occupy(pool);
    RecordedTask removed = t.task().giveTo(pool);
    pool.submit(t.task()).cancel(false);
    RecordedTask kept = t.task().giveTo(pool);
    assertThat(pool.remove(busy)).as("removing a running task").isFalse();
    assertThat(pool.remove(removed)).as("removing a waiting task").isTrue();
    pool.purge();
    assertThat(pool.getQueue()).containsExactly(kept);
  }
}
