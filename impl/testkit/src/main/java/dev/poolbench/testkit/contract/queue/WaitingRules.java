package dev.poolbench.testkit.contract.queue;

import static dev.poolbench.testkit.contract.QueueFeature.BOUND;
import static dev.poolbench.testkit.contract.queue.QueueTrial.pollAll;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.contract.BackgroundCall;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Who waits, and what ends the wait. Each rule is tried on the timed call and the untimed one. */
final class WaitingRules {
  private static final List<Boolean> TIMED_OR_NOT = List.of(false, true);
  private static final long SHORT_WAIT_NANOS = MILLISECONDS.toNanos(20);

  private WaitingRules() {}

  @Rule("A taker waits for an item, and is woken however the item is put in")
  static void taker_isWokenByAnItem(QueueTrial t) throws Exception {
    for (boolean timed : TIMED_OR_NOT) {
      BlockingQueue<Item> queue = t.empty();
      Item item = t.item();
      List<Callable<?>> insertions =
          List.of(
              () -> queue.offer(item),
              () -> queue.addAll(List.of(item)),
              putter(queue, item, true),
              putter(queue, item, false));
      for (Callable<?> insertion : insertions) {
        BackgroundCall<Item> taker = t.blocked(taker(queue, timed));
        insertion.call();
        assertThat(t.result("the taker wakes", taker)).isSameAs(item);
      }
    }
  }

  @Rule("Several items wake as many takers")
  static void takers_areAllWoken(QueueTrial t) throws InterruptedException {
    BlockingQueue<Item> queue = t.empty();
    List<BackgroundCall<Item>> takers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      takers.add(t.blocked(taker(queue, i % 2 == 0)));
    }
    List<Item> items = t.items(4);
    queue.addAll(items);
    List<Item> taken = new ArrayList<>();
    for (BackgroundCall<Item> taker : takers) {
      taken.add(t.result("every taker wakes", taker));
    }
    assertThat(taken).containsExactlyInAnyOrderElementsOf(items);
  }

  @Rule("A putter waits for room, and is woken by poll and by take")
  @RequiredFeatures(ofQueue = BOUND)
  static void putter_isWokenByATaker(QueueTrial t) throws InterruptedException {
    assertWakes(t, 1, BlockingQueue::poll);
    for (boolean timed : TIMED_OR_NOT) {
      assertWakes(t, 1, queue -> t.start(taker(queue, timed)));
    }
  }

  @Rule("A putter is woken by the room that remove makes")
  @RequiredFeatures(ofQueue = BOUND)
  static void putter_isWokenByRemove(QueueTrial t) throws InterruptedException {
    assertWakes(t, 1, queue -> queue.remove(queue.peek()));
  }

  @Rule("A putter is woken by the room that an iterator makes")
  @RequiredFeatures(ofQueue = BOUND)
  static void putter_isWokenByAnIterator(QueueTrial t) throws InterruptedException {
    assertWakes(
        t,
        1,
        queue -> {
          Iterator<Item> each = queue.iterator();
          each.next();
          each.remove();
        });
  }

  @Rule("drainTo wakes as many putters as it makes room for")
  @RequiredFeatures(ofQueue = BOUND)
  static void putters_areAllWokenByDrainTo(QueueTrial t) throws InterruptedException {
    assertWakes(t, 3, queue -> queue.drainTo(new ArrayList<>(), 3));
  }

  @Rule("clear wakes as many putters as it makes room for")
  @RequiredFeatures(ofQueue = BOUND)
  static void putters_areAllWokenByClear(QueueTrial t) throws InterruptedException {
    assertWakes(t, 3, BlockingQueue::clear);
  }

  @Rule(
      value = "removeIf wakes as many putters as it makes room for",
      brokenInJdkBy = ArrayBlockingQueue.class)
  @RequiredFeatures(ofQueue = BOUND)
  static void putters_areAllWokenByRemoveIf(QueueTrial t) throws InterruptedException {
    assertWakes(t, 3, queue -> queue.removeIf(List.copyOf(queue)::contains));
  }

  @Rule("A timed poll of an empty queue returns null, and not before its time")
  static void timedPoll_givesUpInTime(QueueTrial t) throws InterruptedException {
    BlockingQueue<Item> queue = t.empty();
    assertGivesUp(t, nanos -> () -> queue.poll(nanos, NANOSECONDS) != null);
  }

  @Rule("A timed offer to a full queue returns false, and not before its time")
  @RequiredFeatures(ofQueue = BOUND)
  static void timedOffer_givesUpInTime(QueueTrial t) throws InterruptedException {
    BlockingQueue<Item> queue = t.full();
    Item refused = t.item();
    assertGivesUp(t, nanos -> () -> queue.offer(refused, nanos, NANOSECONDS));
    assertThat(pollAll(queue)).doesNotContain(refused);
  }

  @Rule("An interrupted taker throws, and the next item goes to one that still waits")
  static void taker_whenInterrupted_throws(QueueTrial t) throws InterruptedException {
    for (boolean timed : TIMED_OR_NOT) {
      BlockingQueue<Item> queue = t.empty();
      BackgroundCall<Item> staying = interruptOneOfTwo(t, taker(queue, timed), taker(queue, timed));
      Item item = t.item();
      queue.add(item);
      assertThat(t.result("the other taker wakes", staying)).isSameAs(item);
    }
  }

  @Rule("An interrupted putter throws, and the next room goes to one that still waits")
  @RequiredFeatures(ofQueue = BOUND)
  static void putter_whenInterrupted_throws(QueueTrial t) throws InterruptedException {
    for (boolean timed : TIMED_OR_NOT) {
      BlockingQueue<Item> queue = t.full();
      Item withdrawn = t.item();
      BackgroundCall<Boolean> staying =
          interruptOneOfTwo(t, putter(queue, withdrawn, timed), putter(queue, t.item(), timed));
      queue.remove();
      t.result("the other putter wakes", staying);
      assertThat(pollAll(queue)).doesNotContain(withdrawn);
    }
  }

  @Rule("A taker that is unparked for no reason goes on waiting")
  static void taker_whenUnparked_waitsOn(QueueTrial t) throws InterruptedException {
    for (boolean timed : TIMED_OR_NOT) {
      BlockingQueue<Item> queue = t.empty();
      BackgroundCall<Item> taker = t.blocked(taker(queue, timed));
      LockSupport.unpark(taker.thread);
      t.awaitStillBlocked(taker);
      Item item = t.item();
      queue.add(item);
      assertThat(t.result("the taker wakes", taker)).isSameAs(item);
    }
  }

  private static void assertWakes(QueueTrial t, int count, Consumer<BlockingQueue<Item>> makeRoom)
      throws InterruptedException {
    for (boolean timed : TIMED_OR_NOT) {
      BlockingQueue<Item> queue = t.full();
      List<BackgroundCall<Boolean>> putters = new ArrayList<>();
      for (Item item : t.items(count)) {
        putters.add(t.blocked(putter(queue, item, timed)));
      }
      makeRoom.accept(queue);
      for (BackgroundCall<Boolean> putter : putters) {
        assertThat(t.result("the putter wakes", putter)).as("the item went in").isTrue();
      }
    }
  }

  private static void assertGivesUp(QueueTrial t, LongFunction<Callable<Boolean>> attempt)
      throws InterruptedException {
    for (long nanos : List.of(SHORT_WAIT_NANOS, 0L, -1L, Long.MIN_VALUE)) {
      long start = System.nanoTime();
      String expectation = "a call with a timeout of " + nanos + " ns gives up";
      assertThat(t.result(expectation, t.start(attempt.apply(nanos)))).as("succeeded").isFalse();
      assertThat(System.nanoTime() - start).as("nanoseconds waited").isGreaterThanOrEqualTo(nanos);
    }
  }

  /** Returns the waiter that stays. */
  private static <T> BackgroundCall<T> interruptOneOfTwo(
      QueueTrial t, Callable<T> leaving, Callable<T> staying) throws InterruptedException {
    BackgroundCall<String> first =
        t.blocked(
            () -> {
              try {
                return "returned " + leaving.call();
              } catch (InterruptedException e) {
                return "threw InterruptedException";
              }
            });
    BackgroundCall<T> second = t.blocked(staying);
    first.thread.interrupt();
    assertThat(t.result("the interrupted call ends", first))
        .isEqualTo("threw InterruptedException");
    return second;
  }

  private static Callable<Item> taker(BlockingQueue<Item> queue, boolean timed) {
    return timed ? () -> queue.poll(1, HOURS) : queue::take;
  }

  private static Callable<Boolean> putter(BlockingQueue<Item> queue, Item item, boolean timed) {
    return () -> {
      if (timed) {
        return queue.offer(item, 1, HOURS);
      }
      queue.put(item);
      return true;
    };
  }
}
