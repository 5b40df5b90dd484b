package dev.poolbench.testkit.contract.queue;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolbench.testkit.contract.BackgroundCall;
import dev.poolbench.testkit.contract.Scenario;
import dev.poolbench.testkit.contract.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** One scenario's queues, items and threads. */
public final class QueueTrial extends Trial {
  private static final int AMPLE_CAPACITY = 64;

  /** A waiter that spins never looks parked, so after this long it is taken to be waiting. */
  private static final long SETTLING_NANOS = MILLISECONDS.toNanos(30);

  final ItemQueueFactory queues;

  private int itemsMade;

  public QueueTrial(ItemQueueFactory queues, Duration timeout) {
    super("queue", timeout);
    this.queues = queues;
  }

  /** The scenarios that take a trial of this class. */
  public static List<Scenario> scenarios() {
    return Scenario.declaredIn(ContentRules.class, WaitingRules.class, ContentionRules.class);
  }

  /** A new item. They come in no order of rank, so that no priority queue is FIFO by luck. */
  Item item() {
    return new Item("#" + itemsMade++ * 7_919L % 10_007);
  }

  List<Item> items(int count) {
    return Stream.generate(this::item).limit(count).toList();
  }

  /** A queue with room to spare. */
  BlockingQueue<Item> holding(List<Item> items) {
    BlockingQueue<Item> queue = queues.create(AMPLE_CAPACITY);
    items.forEach(queue::add);
    return queue;
  }

  BlockingQueue<Item> empty() {
    return holding(List.of());
  }

  BlockingQueue<Item> full() {
    BlockingQueue<Item> queue = queues.create(4);
    while (queue.offer(item())) {
      // Until it refuses, whatever its bound is.
    }
    return queue;
  }

  /** Polls until the queue is empty, or has given more than any scenario puts in. */
  static List<Item> pollAll(BlockingQueue<Item> queue) {
    List<Item> polled = new ArrayList<>();
    for (Item next = queue.poll(); next != null && polled.size() < 20_000; next = queue.poll()) {
      polled.add(next);
    }
    return polled;
  }

  /** Starts a call that must block, and returns once it has. */
  <T> BackgroundCall<T> blocked(Callable<T> steps) throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    BackgroundCall<T> call =
        start(
            () -> {
              begun.countDown();
              return steps.call();
            });
    begun.await();
    awaitStillBlocked(call);
    return call;
  }

  void awaitStillBlocked(BackgroundCall<?> call) throws InterruptedException {
    long start = System.nanoTime();
    do {
      LockSupport.parkNanos(MILLISECONDS.toNanos(1));
    } while (call.thread.getState() == Thread.State.RUNNABLE
        && System.nanoTime() - start < SETTLING_NANOS);
    if (call.isDone()) {
      throw new AssertionError("a call that had to wait returned " + result("it returns", call));
    }
  }
}
