package dev.poolbench.queue;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import dev.poolbench.pool.task.OrderedQueue;
import java.util.Collections;
import java.util.Comparator;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Guava's suite for the {@code Queue} and {@code Collection} contracts. */
class QueueContractTest {
  @TestFactory
  Stream<DynamicNode> guavaSuite() {
    return Stream.of(
        suite("unbounded", TaskQueue::new),
        suite("bounded", () -> new TaskQueue<>(16)),
        suite("segments of two", () -> new TaskQueue<>(16, 2)),
        suite(
            "ordered, all equal",
            () ->
                new OrderedQueue<String, String>(
                    16, item -> item, Comparator.comparing(any -> 0))));
  }

  private static DynamicNode suite(String name, Supplier<Queue<String>> empty) {
    var generator =
        new TestStringQueueGenerator() {
          @Override
          protected Queue<String> create(String[] items) {
            Queue<String> queue = empty.get();
            Collections.addAll(queue, items);
            return queue;
          }
        };
    return toNode(
        QueueTestSuiteBuilder.using(generator)
            .named(name)
            .withFeatures(
                CollectionFeature.GENERAL_PURPOSE,
                CollectionFeature.KNOWN_ORDER,
                CollectionFeature.ALLOWS_NULL_QUERIES,
                CollectionSize.ANY)
            .createTestSuite());
  }

  private static DynamicNode toNode(Test test) {
    if (test instanceof TestSuite suite) {
      return dynamicContainer(
          suite.getName(), Collections.list(suite.tests()).stream().map(QueueContractTest::toNode));
    }
    TestCase single = (TestCase) test;
    return dynamicTest(single.getName(), single::runBare);
  }
}
