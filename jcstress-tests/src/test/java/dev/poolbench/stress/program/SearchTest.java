package dev.poolbench.stress.program;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows that each rule of the programs can fail, and what a failure prints. */
@SuppressWarnings("serial")
class SearchTest {
  /**
   * Everything here is meant to fail, so no slow machine can turn a short timeout into a red build.
   */
  private static final ProgramScheduler SCHEDULER = new SystemScheduler(Duration.ofMillis(300));

  static Stream<Arguments> faults() {
    return Stream.of(
        queue(
            "left the queue twice",
            capacity ->
                new LinkedBlockingQueue<>(capacity) {
                  @Override
                  public Object remove() {
                    return element();
                  }
                }),
        queue("an item was lost", SearchTest::hidingRefusals),
        queue(
            "past its bound",
            capacity ->
                new LinkedBlockingQueue<>(capacity + 1) {
                  @Override
                  public int remainingCapacity() {
                    return Math.max(0, capacity - size());
                  }
                }),
        queue(
            "although there is an item",
            capacity ->
                new LinkedBlockingQueue<>(capacity) {
                  @Override
                  public Object take() throws InterruptedException {
                    if (isEmpty()) {
                      Thread.sleep(Long.MAX_VALUE);
                    }
                    return super.take();
                  }
                }),
        pool(
            "a task was lost",
            config ->
                new PlainPool(config) {
                  @Override
                  public boolean remove(Runnable task) {
                    super.remove(task);
                    return false;
                  }
                }),
        pool(
            "more than one fate",
            config ->
                new PlainPool(config) {
                  @Override
                  public void execute(Runnable task) {
                    super.execute(task);
                    super.execute(task);
                  }
                }),
        pool(
            "a task waits in the queue",
            config ->
                new PlainPool(config) {
                  @Override
                  public void execute(Runnable task) {
                    if (isShutdown() || !getQueue().offer(task)) {
                      super.execute(task);
                    }
                  }
                }),
        pool(
            "after shutdownNow",
            config ->
                new PlainPool(config) {
                  @Override
                  public List<Runnable> shutdownNow() {
                    shutdown();
                    return List.of();
                  }
                }));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void fault_showsItsSymptom(String symptom, ProgramGenerator<?> generator) {
    assertThat(
            LongStream.range(0, 2000)
                .mapToObj(seed -> SCHEDULER.run(generator.draw(seed)).orElse(""))
                .anyMatch(seen -> seen.contains(symptom)))
        .as(symptom)
        .isTrue();
  }

  @Test
  void failure_givesItsSeed_andTheSmallestProgram() {
    ProgramGenerator<?> generator = ProgramGenerator.forQueue(SearchTest::hidingRefusals);

    Counterexample found =
        new CounterexampleSearch(generator, SCHEDULER).from(0, Duration.ofMinutes(1)).orElseThrow();

    assertThat(generator.draw(found.seed()).toString()).contains("add(item)", "thread 2");
    assertThat(found.toString())
        .containsPattern(
            "Seed " + found.seed() + ";.*\n  given a queue .*\n  thread 1: add\\(item\\)$");
  }

  private static BlockingQueue<Object> hidingRefusals(int capacity) {
    return new LinkedBlockingQueue<>(capacity) {
      @Override
      public boolean add(Object item) {
        offer(item);
        return true;
      }

      @Override
      public boolean addAll(Collection<?> items) {
        items.forEach(super::add);
        return true;
      }
    };
  }

  private static Arguments queue(String symptom, IntFunction<BlockingQueue<Object>> newQueue) {
    return Arguments.of(symptom, ProgramGenerator.forQueue(newQueue));
  }

  private static Arguments pool(String symptom, PoolFactory factory) {
    return Arguments.of(symptom, ProgramGenerator.forPool(factory));
  }

  private static class PlainPool extends ThreadPoolExecutor {
    PlainPool(PoolConfig c) {
      super(
          c.core(),
          c.max(),
          c.keepAlive().toNanos(),
          NANOSECONDS,
          c.queue(),
          c.threadFactory(),
          c.handler());
    }
  }
}
