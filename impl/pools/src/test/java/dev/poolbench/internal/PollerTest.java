package dev.poolbench.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.queue.TaskQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(10)
class PollerTest {
  private final Thread worker = new Thread();

  @Test
  void onlyOurQueues_havePollers() {
    assertThat(Poller.of(new TaskQueue<String>(), worker)).isNotNull();
    assertThat(Poller.of(new LinkedBlockingQueue<String>(), worker)).isNull();
  }

  @Test
  void plainPoller_givesUp_whenItsTimeRunsOut() throws InterruptedException {
    assertThat(new Poller.Plain<>(new LinkedBlockingQueue<String>()).poll(1)).isNull();
  }
}
