package dev.poolbench.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program gets that depends on testkit alone. */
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
}
