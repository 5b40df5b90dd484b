package dev.poolbench.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StuckRuleTest {
  private static final long MILLI = 1_000_000;

  private final StuckRule rule = new StuckRule(10 * MILLI);
  private final Thread worker = new Thread();
  private final Object task = new Object();

  private List<Alert> look(long atMillis, long ageMillis) {
    return rule.check(
        List.of(new RunningTask(worker, task, Duration.ofMillis(ageMillis))),
        atMillis * MILLI,
        atMillis * MILLI,
        null);
  }

  @Test
  void run_isReportedOnce_whenItReachesTheLimit() {
    assertThat(look(109, 9)).isEmpty();
    assertThat(look(110, 10)).hasSize(1);
    assertThat(look(130, 30)).isEmpty();
  }

  @Test
  void nextRunOfTheSameTask_isReportedToo_inMilliseconds() {
    look(110, 10);

    assertThat(look(130, 15))
        .singleElement()
        .extracting(Alert::value, Alert::threshold)
        .containsExactly(15.0, 10.0);
  }
}
