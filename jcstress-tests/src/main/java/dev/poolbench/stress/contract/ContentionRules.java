package dev.poolbench.stress.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.stress.fork.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;

/** Several putters and takers at once, on a queue that keeps filling and emptying. */
final class ContentionRules {
  private static final int ITEMS_EACH = 500;

  private ContentionRules() {}

  @QueueRule("Among several putters and takers, every item is taken once")
  static void everyItem_underContention_comesOutOnce(QueueTrial t) throws InterruptedException {
    List<List<Item>> sent = List.of(t.items(ITEMS_EACH), t.items(ITEMS_EACH), t.items(ITEMS_EACH));
    assertThat(exchange(t, sent, 3).stream().distinct().count())
        .as("different items taken")
        .isEqualTo(3 * ITEMS_EACH);
  }

  @QueueRule("Among several putters, each one's items leave in the order in which it put them")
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

  private static List<Item> exchange(QueueTrial t, List<List<Item>> sent, int takers)
      throws InterruptedException {
    BlockingQueue<Item> queue = t.type.create(16);
    List<BackgroundCall<List<Item>>> calls = new ArrayList<>();
    for (List<Item> items : sent) {
      // A head start, so that a queue that reorders has something to reorder.
      items.subList(0, 4).forEach(queue::add);
    }
    for (List<Item> items : sent) {
      calls.add(
          t.start(
              () -> {
                for (Item item : items.subList(4, items.size())) {
                  queue.put(item);
                }
                return List.of();
              }));
    }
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
