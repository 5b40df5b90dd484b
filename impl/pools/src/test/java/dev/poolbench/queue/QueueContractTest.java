package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import dev.poolbench.pool.queue.OrderedQueue;
import java.util.Collections;
import java.util.Comparator;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import junit.framework.TestResult;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Guava's suite for the {@code Queue} and {@code Collection} contracts. */
class QueueContractTest {
  static Stream<Named<Supplier<Queue<String>>>> queues() {
    return Stream.of(
        named("unbounded", TaskQueue::new),
        named("bounded", () -> new TaskQueue<>(16)),
        named("segments of two", () -> new TaskQueue<>(16, 2)),
        named("lanes", () -> new LaneQueue<>(16, 2, 2)),
        named(
            "ordered, all equal",
            () ->
                new OrderedQueue<String, String>(
                    16, item -> item, Comparator.comparing(any -> 0))));
  }

  @ParameterizedTest
  @MethodSource("queues")
  void guavaSuite(Supplier<Queue<String>> empty) {
    var generator =
        new TestStringQueueGenerator() {
          @Override
          protected Queue<String> create(String[] items) {
            Queue<String> queue = empty.get();
            Collections.addAll(queue, items);
            return queue;
          }
        };
    TestResult result = new TestResult();
    QueueTestSuiteBuilder.using(generator)
        .named("queue")
        .withFeatures(
            CollectionFeature.GENERAL_PURPOSE,
            CollectionFeature.KNOWN_ORDER,
            CollectionFeature.ALLOWS_NULL_QUERIES,
            CollectionSize.ANY)
        .createTestSuite()
        .run(result);

    assertThat(result.runCount()).isPositive();
    assertThat(Collections.list(result.errors())).isEmpty();
    assertThat(Collections.list(result.failures())).isEmpty();
  }
}
