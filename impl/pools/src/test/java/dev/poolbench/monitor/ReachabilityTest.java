package dev.poolbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.tune.AutoSize;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What watches a pool is freed when it ends, although the pool goes on. */
class ReachabilityTest extends PoolFixture {
  private static final InheritableThreadLocal<Object> USER = new InheritableThreadLocal<>();

  private final List<WeakReference<?>> watched = new CopyOnWriteArrayList<>();
  private final ThreadPool pool = build(ThreadPool.builder().size(1));
  private final List<AutoCloseable> keptByOwners = new ArrayList<>();

  /** Each calls back soon, on a pool whose worker is busy. */
  enum Monitor {
    AUTO_SIZE,
    ALERTS;

    AutoCloseable start(ThreadPool pool, Consumer<Object> callback) {
      return this == AUTO_SIZE
          ? AutoSize.on(pool).between(1, 1).jmx("reachable").listener(callback).start()
          : Alerts.on(pool).busyShare(1).every(Duration.ofMillis(1)).start(callback);
    }
  }

  private <T> T watch(T object) {
    watched.add(new WeakReference<>(object));
    return object;
  }

  private void awaitFreed() {
    assertThat(watched).isNotEmpty();
    eventually(
        () -> {
          System.gc();
          return watched.stream().allMatch(reference -> reference.refersTo(null));
        });
  }

  /** Watches the callback and its thread. */
  private AutoCloseable startAndHear(Monitor monitor) {
    block(pool, 1);
    AutoCloseable running = monitor.start(pool, watch(any -> watch(Thread.currentThread())));
    eventually(() -> watched.size() >= 2);
    return running;
  }

  @ParameterizedTest
  @EnumSource(Monitor.class)
  void closedMonitor_isFreed_withItsCallbackAndThread(Monitor monitor) throws Exception {
    watch(startAndHear(monitor)).close();

    awaitFreed();
  }

  @ParameterizedTest
  @EnumSource(Monitor.class)
  void closedMonitor_thatItsOwnerKeeps_keepsNoCallback(Monitor monitor) throws Exception {
    keptByOwners.add(startAndHear(monitor));
    keptByOwners.get(0).close();

    awaitFreed();
  }

  @Test
  void sizerThatAManualResizeStopped_isFreed() {
    watch(AutoSize.on(pool).between(1, 1).start());

    pool.resize(2, 2);

    awaitFreed();
  }

  @Test
  void closedAlerts_leaveNothingWithThePool() {
    Alerts.Watch alerts = Alerts.on(watchingActions()).busyShare(1).start(alert -> {});
    eventually(() -> !watched.isEmpty());

    alerts.close();

    awaitFreed();
  }

  @Test
  void endedJmxRegistration_leavesNothingWithThePool() throws Exception {
    ManagementFactory.getPlatformMBeanServer()
        .unregisterMBean(Jmx.register(watchingActions(), "reachable"));

    awaitFreed();
  }

  private ManagedPool watchingActions() {
    return (ManagedPool)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {ManagedPool.class},
            (proxy, method, arguments) ->
                method.getName().equals("whenTerminated")
                    ? pool.whenTerminated(watch((Runnable) arguments[0]))
                    : method.invoke(pool, arguments));
  }

  @ParameterizedTest
  @EnumSource(Monitor.class)
  void runningMonitor_keepsNothingOfTheThreadThatStartedIt(Monitor monitor) throws Exception {
    CompletableFuture<AutoCloseable> running = new CompletableFuture<>();
    new Thread(
            () -> {
              USER.set(watch(new Object()));
              Thread.currentThread().setContextClassLoader(watch(new ClassLoader() {}));
              running.complete(monitor.start(pool, any -> {}));
            })
        .start();

    AutoCloseable stillRunning = running.get();

    awaitFreed();
    stillRunning.close();
  }
}
