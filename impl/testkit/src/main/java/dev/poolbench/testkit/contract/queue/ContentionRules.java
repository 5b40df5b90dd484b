package dev.poolbench.testkit.contract.queue;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.contract.BackgroundCall;
import dev.poolbench.testkit.contract.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** Several putters and takers at once, on a queue that keeps filling and emptying. */
final class ContentionRules {
  private static final int ITEMS_EACH = 500;

  private ContentionRules() {}

  @Rule("Among several putters and takers, every item is taken once")
  static void everyItem_underContention_comesOutOnce(QueueTrial t) throws InterruptedException {
    List<List<Item>> sent = List.of(t.items(ITEMS_EACH), t.items(ITEMS_EACH), t.items(ITEMS_EACH));
    assertThat(exchange(t, sent, 3).stream().distinct().count())
        .as("different items taken")
        .isEqualTo(3 * ITEMS_EACH);
  }

  @Rule("Among several putters, each one's items leave in the order in which it put them")
  static void order_underContention_isFifoForEachPutter(QueueTrial t) throws InterruptedException {
    List<List<Item>> sent = List.of(t.items(ITEMS_EACH), t.items(ITEMS_EACH));
    Map<Item, Integer> places = new HashMap<>();
    exchange(t, sent, 1).forEach(item -> places.putIfAbsent(item, places.size()));
    for (List<Item> items : sent) {
      List<Integer> order = items.stream().filter(places::containsKey).map(places::get).toList();
      if (!order.equals(order.stream().sorted().toList())) {
        throw new AssertionError("an item overtook an earlier one of the same putter");
      }
    }
  }

  @Rule("Items that different threads add, one after the other, leave in that order")
  static void order_betweenPutters_isFifo(QueueTrial t) throws InterruptedException {
    BlockingQueue<Item> queue = t.queues.create(16);
    List<Item> items = t.items(12);
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      if (i % 3 == 0) {
        queue.add(item);
      } else {
        t.result("another thread adds an item", t.start(() -> queue.add(item)));
      }
    }
    List<Item> taken = Stream.generate(queue::poll).limit(items.size()).toList();
    assertThat(taken).containsExactlyElementsOf(items);
  }

  private static List<Item> exchange(QueueTrial t, List<List<Item>> sent, int takers)
      throws InterruptedException {
    BlockingQueue<Item> queue = t.queues.create(16);
    List<BackgroundCall<List<Item>>> calls = new ArrayList<>();
    CountDownLatch begun = new CountDownLatch(sent.size());
    for (List<Item> items : sent) {
      calls.add(
          t.start(
              () -> {
                // A head start, so that a queue that reorders has something to reorder.
                try {
                  items.subList(0, 4).forEach(queue::add);
                } finally {
                  begun.countDown();
                }
                begun.await();
                for (Item item : items.subList(4, items.size())) {
                  queue.put(item);
                }
                return List.of();
              }));
    }
    t.result("every putter begins", t.start(() -> begun.await(1, HOURS)));
    for (int i = 0; i < takers; i++) {
      calls.add(
          t.start(
              () -> {
                List<Item> taken = new ArrayList<>();
                while (taken.size() < sent.size() * ITEMS_EACH / takers) {
                  taken.add(queue.take());
                }
                return taken;
              }));
    }
    List<Item> taken = new ArrayList<>();
    for (BackgroundCall<List<Item>> call : calls) {
      taken.addAll(t.result("every putter and taker finishes", call));
    }
    return taken;
  }
}
