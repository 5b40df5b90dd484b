package dev.poolbench.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.testkit.contract.Scenario;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program gets that depends on testkit alone. */
@SuppressWarnings("deprecation")
class WithoutContendersTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "org.eclipse.jetty.util.thread.QueuedThreadPool",
        "org.apache.tomcat.util.threads.TaskQueue",
        "org.jboss.threads.EnhancedQueueExecutor",
        "org.slf4j.Logger"
      })
  void noPeer_isPulledIn(String peer) {
    assertThatThrownBy(() -> Class.forName(peer)).isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void peer_saysWhatToAdd() {
    PoolConfig config = new PoolConfig(1, 1, new LinkedBlockingQueue<>());

    assertThatThrownBy(() -> PoolType.JETTY.create(config))
        .hasMessageContaining("dev.poolbench:contenders");
  }

  @Test
  void forkJoinPool_needsNothingAdded() {
    PoolConfig config = new PoolConfig(1, 1, new LinkedBlockingQueue<>());

    assertThat(PoolType.FORKJOIN.create(config).shutdownNow()).isEmpty();
  }

  @Test
  void dropIn_playsTheScenariosOfItsHooks() throws InterruptedException {
    for (Scenario scenario : Scenario.all()) {
      if (scenario.needs().contains(Feature.HOOKS)) {
        QueueType queue = scenario.queuesFor(PoolType.CAS).get(0);
        scenario.run(Pools.named("cas"), queue, Duration.ofSeconds(15));
      }
    }
  }
}
