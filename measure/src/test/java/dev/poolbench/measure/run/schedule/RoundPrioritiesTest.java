package dev.poolbench.measure.run.schedule;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.model.RowKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RoundPrioritiesTest {
  private static RoundPriorities.Outlook outlook(Budget.Look look, int roundsToGo) {
    return new RoundPriorities.Outlook(
        10,
        Duration.ofSeconds(1),
        List.of(new Budget.Undecided(RowKey.of("a.B.m", 1), look, roundsToGo)));
  }

  @Test
  void rounds_goFirstToWhatLooksSlower_andLastToWhatTheTimeCannotDecide() {
    Map<String, RoundPriorities.Outlook> groups =
        Map.of(
            "near", outlook(Budget.Look.FINE, 40),
            "far", outlook(Budget.Look.FINE, 70),
            "slower", outlook(Budget.Look.SLOWER, 10));
    RoundPriorities priorities = new RoundPriorities();
    List<String> played = new ArrayList<>();

    for (int pass = 0; pass < 32; pass++) {
      List<String> chosen =
          priorities.choose(List.of("far", "near", "slower"), groups::get, Duration.ofSeconds(100));
      assertThat(chosen).startsWith("slower");
      played.addAll(chosen);
    }

    assertThat(played.stream().collect(groupingBy(it -> it, counting())))
        .isEqualTo(Map.of("slower", 32L, "near", 8L, "far", 1L));
  }
}
