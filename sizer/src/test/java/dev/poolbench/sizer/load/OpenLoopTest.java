package dev.poolbench.sizer.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class OpenLoopTest {
  private static final Work NOTHING = new Work(0, 0);

  /** Time that passes only when someone waits. */
  private static final class FakeTicker implements Ticker {
    long now;

    @Override
    public long nanos() {
      return now;
    }

    @Override
    public void waitUntil(long due) {
      now = Math.max(now, due);
    }
  }

  private final FakeTicker ticker = new FakeTicker();
  private int submissions;

  private LoadResult serve(Arrivals arrivals, Executor executor) {
    return new OpenLoop(executor, arrivals, random -> NOTHING, 1, ticker)
        .sendFor(Duration.ofSeconds(1))
        .finish(Duration.ofSeconds(1));
  }

  /** A closed loop would show one slow task in 20,000, and nothing at p99. */
  @Test
  void plantedStall_hasItsTrueWeight() {
    LoadResult outcome =
        serve(
            new Arrivals(20_000, 1),
            task -> {
              if (++submissions == 5000) {
                ticker.now += MILLISECONDS.toNanos(100);
              }
              task.run();
            });

    // A tenth of the second's tasks arrive during the stall, and wait evenly from 100 ms down to 0.
    Map.of(85.0, 0.0, 95.0, 50.0, 99.0, 90.0, 100.0, 100.0)
        .forEach(
            (percent, millis) ->
                assertThat(outcome.total().getValueAtPercentile(percent) / 1e6)
                    .as("p" + percent)
                    .isCloseTo(millis, within(4.0)));
    assertThat(outcome.lag().getMaxValue() / 1e6).isCloseTo(100, within(2.0));
    assertThat(outcome.total().getTotalCount()).isCloseTo(20_000, withinPercentage(3));
  }

  @Test
  void generatorThatFallsBehind_stillSendsWhatWasDue() {
    LoadResult outcome =
        serve(
            new Arrivals(2000, 1),
            task -> {
              ticker.now += MILLISECONDS.toNanos(1);
              task.run();
            });

    assertThat(outcome.sentInTime()).isCloseTo(1000, withinPercentage(2));
    assertThat(outcome.due())
        .isCloseTo(2000, withinPercentage(8))
        .isEqualTo(outcome.total().getTotalCount());
    assertThat(outcome.unfinished()).isEqualTo(outcome.due() - outcome.sentInTime());
  }

  @Test
  void bursts_keepTheRate() {
    Set<Long> instants = new HashSet<>();
    LoadResult outcome =
        serve(
            new Arrivals(50_000, 25),
            task -> {
              instants.add(ticker.now);
              task.run();
            });

    assertThat(outcome.due())
        .isCloseTo(50_000, withinPercentage(8))
        .isEqualTo(25L * instants.size());
  }

  @Test
  void rejections_areCountedApart() {
    LoadResult outcome =
        serve(
            new Arrivals(1000, 1),
            task -> {
              if (++submissions % 2 == 0) {
                throw new RejectedExecutionException();
              }
              task.run();
            });

    assertThat(outcome.refused())
        .isEqualTo(submissions / 2)
        .isEqualTo(outcome.due() - outcome.total().getTotalCount());
  }

  @Test
  void lostTask_fails() {
    assertThatThrownBy(
            () ->
                serve(
                    new Arrivals(1000, 1),
                    task -> {
                      if (++submissions != 7) {
                        task.run();
                      }
                    }))
        .hasMessageContaining("were accepted, but");
  }
}
