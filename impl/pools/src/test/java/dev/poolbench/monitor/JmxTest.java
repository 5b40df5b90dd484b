package dev.poolbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.timer.Timer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JmxTest extends PoolFixture {
  private static final String NAME = "mail,type=*\"x\"\n";

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final ThreadPool pool =
      build(ThreadPool.builder().size(1).queueCapacity(5).timing(Duration.ofMinutes(1)));
  private final ObjectName name = Jmx.register(pool, NAME);
  private final PoolMXBean client = JMX.newMXBeanProxy(server, name, PoolMXBean.class);

  @Test
  void client_resizesASaturatedPool_andSeesTheBacklogDrain() {
    block(pool, 6);
    assertThat(client.getQueueDepth()).isEqualTo(client.getQueueCapacity());

    assertThat(client.resize(6, 6)).containsSubsequence("core=1", "->", "core=6");

    eventually(() -> client.getQueueDepth() == 0 && client.getActive() == 6);
    gate.countDown();
    eventually(() -> client.getCompleted() == 6);
    assertThat(client.getTimingsMillis().get("recentQueueWait.p99")).isPositive();
  }

  @Test
  void times_areInMilliseconds() {
    long start = System.nanoTime();
    block(pool, 1);
    eventually(() -> client.getOldestRunningMillis() >= 20);
    gate.countDown();
    eventually(() -> client.getCompleted() == 1);
    double elapsed = (System.nanoTime() - start) / 1e6;

    assertThat(Stream.of("runTime.mean", "runTime.p50").map(client.getTimingsMillis()::get))
        .allSatisfy(millis -> assertThat(millis).isBetween(19.0, 1.1 * elapsed));
  }

  @Test
  void expired_countsStaleTasks() {
    ThreadPool stale = build(ThreadPool.builder().size(1).maxWait(Duration.ofNanos(1), task -> {}));
    PoolMXBean its = JMX.newMXBeanProxy(server, Jmx.register(stale, "stale"), PoolMXBean.class);

    block(stale, 2);
    gate.countDown();

    eventually(() -> its.getExpired() == 1);
  }

  @Test
  void reconfigure_appliesAllOrNothing() {
    assertThatThrownBy(() -> client.reconfigure(2, 4, 500, 9, "nonsense"))
        .hasMessageContaining("caller-runs");
    assertThat(client.getCoreSize()).isOne();

    client.reconfigure(2, 4, 500, 9, "block:PT2S");
    assertThat(
            List.<Object>of(
                client.getMaxSize(),
                client.getKeepAliveMillis(),
                client.getQueueCapacity(),
                client.getPolicy()))
        .containsExactly(4, 500L, 9, "block:PT2S");
  }

  @Test
  void figures_areTheSnapshots() {
    client.resize(2, 2);
    pool.execute(PoolFixture::fail);
    eventually(() -> client.getCompleted() == 1);
    client.setPolicy("discard");
    block(pool, 2);
    awaitStarted(2);
    block(pool, 8);

    assertThat(
            List.<Object>of(
                client.getState(),
                client.getPoolSize(),
                client.getLargestSize(),
                client.getSubmitted(),
                client.getFailed(),
                client.getRejected()))
        .containsExactly("RUNNING", 2, 2, 8L, 1L, 3L);
    Durations runs = pool.snapshot().timings().orElseThrow().runTime();
    assertThat(client.getTimingsMillis())
        .hasSize(20)
        .containsEntry("runTime.max", runs.max().toNanos() / 1e6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"abort", "caller-runs", "discard", "discard-oldest", "block:PT0S"})
  void attributes_readAsTheyWereWritten(String policy) {
    client.setPolicy(" " + policy.toUpperCase(java.util.Locale.ROOT));
    RejectedExecutionHandler handler = pool.getRejectedExecutionHandler();
    client.setQueueCapacity(9);
    client.setKeepAliveMillis(70);

    assertThat(client.getPolicy()).isEqualTo(policy);
    assertThat(client.reconfigure(1, 1, 1, 1, policy))
        .startsWith("core=1 max=1 keepAlive=PT0.07S capacity=9 policy=" + policy + " ->");
    assertThat(pool.getRejectedExecutionHandler()).isSameAs(handler);
  }

  @Test
  void blockWithABadTime_isRefused() {
    assertThatThrownBy(() -> client.setPolicy("block:2s")).hasMessageContaining("ISO-8601");
    assertThatThrownBy(() -> client.setPolicy("block:-PT2S")).hasMessageContaining("negative");
  }

  @Test
  void name_staysText_isUnique_andIsFreedAtTermination() {
    assertThat(ObjectName.unquote(name.getKeyProperty("name"))).isEqualTo(NAME);
    assertThatThrownBy(() -> Jmx.register(pool, NAME)).hasMessageContaining("already");

    pool.close();
    assertThat(server.isRegistered(name)).isFalse();
  }

  @Test
  void plainName_isNotQuoted() {
    assertThat(Jmx.register(pool, "mail_out-2.eu").getKeyProperty("name"))
        .isEqualTo("mail_out-2.eu");
    assertThat(Jmx.register(pool, "mail out").getKeyProperty("name")).isEqualTo("\"mail out\"");
  }

  @Test
  void operations_showTheirParametersNames() throws JMException {
    assertThat(server.getMBeanInfo(name).getOperations())
        .extracting(
            operation ->
                operation.getName()
                    + Stream.of(operation.getSignature()).map(MBeanParameterInfo::getName).toList())
        .containsExactlyInAnyOrder(
            "resize[coreSize, maxSize]",
            "reconfigure[coreSize, maxSize, keepAliveMillis, queueCapacity, policy]");
    assertThat(server.getMBeanInfo(name).getOperations()[0].getSignature()[1].getDescription())
        .isEqualTo("maxSize");
  }

  @Test
  void nameHandedToASuccessor_survivesTheOldPool() throws JMException {
    server.unregisterMBean(name);
    ThreadPool successor = build(ThreadPool.builder().size(3));
    Jmx.register(successor, NAME);

    pool.close();
    assertThat(client.getCoreSize()).isEqualTo(3);

    successor.close();
    assertThat(server.isRegistered(name)).isFalse();
  }

  @Test
  void nameHandedToAnotherKindOfBean_survivesTheOldPool() throws JMException {
    server.unregisterMBean(name);
    server.registerMBean(new Timer(), name);

    pool.close();

    assertThat(server.isRegistered(name)).isTrue();
    server.unregisterMBean(name);
  }

  @Test
  void nameHandedOverDuringTermination_staysWithTheSuccessor() throws JMException {
    Registration old = new Registration(pool);
    server.unregisterMBean(name);
    server.registerMBean(old, name);
    ThreadPool successor = build(ThreadPool.builder().size(3));
    Callable<ObjectName> handOver =
        () -> {
          server.unregisterMBean(name);
          return Jmx.register(successor, NAME);
        };
    InvocationHandler handOverFirst =
        (proxy, method, arguments) -> {
          successor.submit(handOver).get();
          server.unregisterMBean((ObjectName) arguments[0]);
          return null;
        };
    Class<?>[] type = {MBeanServer.class};

    old.end((MBeanServer) Proxy.newProxyInstance(null, type, handOverFirst), name);

    assertThat(client.getCoreSize()).isEqualTo(3);
  }

  @Test
  void endingABean_neverStopsItsThreadFromUnregisteringAnother() throws JMException {
    ThreadPool other = build(ThreadPool.builder());
    ObjectName othersName = Jmx.register(other, "other");
    Registration ending = new Registration(pool);
    InvocationHandler withAListener =
        (proxy, method, arguments) -> {
          ending.preDeregister();
          server.unregisterMBean(othersName);
          return null;
        };
    Class<?>[] type = {MBeanServer.class};

    ending.end((MBeanServer) Proxy.newProxyInstance(null, type, withAListener), name);
    assertThat(server.isRegistered(othersName)).isFalse();

    new Registration(other).end(server, othersName);
    server.unregisterMBean(name);
    assertThat(server.isRegistered(name)).isFalse();
  }
}
