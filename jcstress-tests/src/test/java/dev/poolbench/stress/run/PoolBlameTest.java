package dev.poolbench.stress.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.stress.run.CheckFinding.Verdict;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rule counts on no feature that it does not ask for, and blames only what its words say. */
class PoolBlameTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  /** It keeps what a task throws in a future, and cancels a task that it has just taken. */
  private static final String TRUE_OF_SCHEDULED =
      "throwingTask_re.*|shutdownNow_(whileTaking|againstASleeper).*";

  @Test
  void scheduledPool_isBlamedOnlyForWhatItDoes() throws Exception {
    PoolFactory scheduled =
        new PoolFactory() {
          @Override
          public ExecutorService create(PoolConfig config) {
            var pool = new ScheduledThreadPoolExecutor(config.core(), config.threadFactory());
            pool.setMaximumPoolSize(config.max());
            return pool;
          }

          @Override
          public Set<Feature> features() {
            return Set.of(Feature.THREAD_FACTORY, Feature.MANAGEMENT);
          }
        };

    assertThat(violations(scheduled, name -> !name.matches(TRUE_OF_SCHEDULED)))
        .extracting(CheckFinding::test)
        .containsExactly("shutdownNow_returnsTheCallersOwnTasks");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MANAGEMENT", "QUEUE", "THREAD_FACTORY", "MANAGEMENT QUEUE"})
  void jdksPool_ignoringWhatItDoesNotClaim_isNotBlamed(String claims) throws Exception {
    PoolFactory partial =
        new PoolFactory() {
          @Override
          public ExecutorService create(PoolConfig config) {
            boolean queues = claims.contains("QUEUE");
            var pool =
                new ThreadPoolExecutor(
                    config.core(),
                    config.max(),
                    1,
                    TimeUnit.HOURS,
                    queues ? config.queue() : new LinkedBlockingQueue<>());
            if (queues) {
              pool.setRejectedExecutionHandler(config.handler());
            }
            if (claims.contains("THREAD_FACTORY")) {
              pool.setThreadFactory(config.threadFactory());
            }
            return pool;
          }

          @Override
          public Set<Feature> features() {
            return Set.copyOf(List.of(claims.split(" ")).stream().map(Feature::valueOf).toList());
          }
        };

    assertThat(violations(partial, name -> true)).isEmpty();
  }

  private static List<CheckFinding> violations(PoolFactory factory, Predicate<String> chosen)
      throws InterruptedException {
    PoolCandidate pool = new PoolCandidate("pool", factory, ClassOrigin.BUILT_IN);
    return new ScenarioRunner(pool, TIMEOUT)
        .run(pool.scenarios().stream().filter(rule -> chosen.test(rule.name())).toList()).stream()
            .filter(finding -> finding.verdict() == Verdict.VIOLATION)
            .toList();
  }
}
