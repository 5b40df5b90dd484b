package dev.poolbench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.tune.Decision.Reason;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DecisionLogTest {
  @Test
  void keepsTheLastTwenty_andCountsThemAll() {
    DecisionLog log = new DecisionLog(() -> true);
    IntStream.range(0, 30)
        .forEach(to -> log.add(new Decision(Instant.EPOCH, 0, to, Reason.PROBING, "")));

    assertThat(log.latest()).hasSize(20).map(Decision::to).startsWith(29, 28).endsWith(10);
    assertThat(log.getCounts()).containsEntry("PROBING", 30L).containsEntry("STALLED", 0L);
  }
}
