package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Each workload runs as many tasks as it claims, and notices one that runs twice. */
class WorkloadsTest {
  private final AtomicInteger tasks = new AtomicInteger();

  static Stream<Arguments> workloads() {
    return Stream.of(
        Arguments.of(Scheduling.class, "chain", 0),
        // The task that starts the pairs does not score.
        Arguments.of(Scheduling.class, "pingPong", 1),
        Arguments.of(Scheduling.class, "yieldMany", 0),
        Arguments.of(Scheduling.class, "busyRemote", 0),
        Arguments.of(Nested.class, "fanOut", 0),
        Arguments.of(Distinct.class, "tasks", 0));
  }

  private ShortTaskBenchmark runOnce(Class<ShortTaskBenchmark> type, String method, int repeated)
      throws Exception {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          protected void afterExecute(Runnable task, Throwable failure) {
            if (tasks.incrementAndGet() == repeated) {
              task.run();
            }
          }
        };
    ShortTaskBenchmark benchmark = type.getConstructor().newInstance();
    benchmark.workers = 7;
    benchmark.contender = new MeasuredPool(pool);
    type.getMethod(method).invoke(benchmark);
    await().until(() -> pool.getQueue().isEmpty() && pool.getActiveCount() == 0);
    benchmark.contender.close();
    return benchmark;
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void soundPool_runsTheTasksThatScore(Class<ShortTaskBenchmark> type, String method, int unscored)
      throws Exception {
    runOnce(type, method, 0).afterStopping();

    assertThat(tasks)
        .hasValue(
            type.getMethod(method).getAnnotation(OperationsPerInvocation.class).value() + unscored);
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void taskThatRunsTwice_failsTheTrial(Class<ShortTaskBenchmark> type, String method)
      throws Exception {
    assertThatThrownBy(runOnce(type, method, 500)::afterStopping)
        .hasMessageContaining("more than once");
  }
}
