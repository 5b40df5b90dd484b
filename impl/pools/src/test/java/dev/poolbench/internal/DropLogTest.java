package dev.poolbench.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.reject.Rejections;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DropLogTest {
  private final Logger logger = Logger.getLogger(Rejections.class.getName());

  @Test
  void logsTheFirstTenthAndHundredthDrop_andCountsNoFuture() {
    List<Object> counts = new ArrayList<>();
    DropLog log = new DropLog();
    logger.setFilter(
        line -> {
          counts.add(line.getParameters()[1]);
          return false;
        });
    try {
      log.accept(new FutureTask<>(() -> 1));
      assertThat(counts).isEmpty();
      IntStream.range(0, 200).forEach(i -> log.accept(() -> {}));
    } finally {
      logger.setFilter(null);
    }

    assertThat(counts).containsExactly(1L, 10L, 100L);
  }
}
