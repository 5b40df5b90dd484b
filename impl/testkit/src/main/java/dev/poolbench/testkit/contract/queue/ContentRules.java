package dev.poolbench.testkit.contract.queue;

import static dev.poolbench.testkit.contract.QueueFeature.BOUND;
import static dev.poolbench.testkit.contract.queue.QueueTrial.pollAll;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.Rule;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;

/** What a queue holds and hands out, as one thread sees it. */
final class ContentRules {
  private ContentRules() {}

  @Rule("The queue takes exactly as many items as its constructor was told")
  static void capacity_isTheBound(QueueTrial t) {
    for (int capacity : List.of(1, 2, 3, 100, 1000)) {
      OptionalInt bound = t.queues.boundFor(capacity);
      if (bound.orElse(-1) != capacity) {
        String seen = bound.isEmpty() ? "refused no item" : "took " + bound.getAsInt() + " items";
        throw new AssertionError("a queue of capacity %d %s".formatted(capacity, seen));
      }
    }
  }

  @Rule("remainingCapacity is the room that is left, or Integer.MAX_VALUE without a bound")
  static void remainingCapacity_isTheRoomLeft(QueueTrial t) {
    OptionalInt bound = t.queues.boundFor(4);
    BlockingQueue<Item> queue = t.queues.create(4);
    for (int held = 0; held <= bound.orElse(0); held++) {
      assertThat(queue.remainingCapacity())
          .as("room beside %d items", held)
          .isEqualTo(bound.isPresent() ? bound.getAsInt() - held : Integer.MAX_VALUE);
      queue.offer(t.item());
    }
  }

  @Rule("Items leave in the order in which they came")
  static void order_isFifo(QueueTrial t) throws InterruptedException {
    List<Item> items = t.items(12);
    BlockingQueue<Item> queue = t.holding(items);
    List<Item> left = new ArrayList<>(List.of(queue.remove(), queue.take()));
    left.add(queue.poll(1, HOURS));
    queue.drainTo(left, 3);
    left.addAll(pollAll(queue));
    // An item that is lost or repeated breaks another rule.
    assertThat(left.stream().distinct().toList())
        .containsExactlyElementsOf(items.stream().filter(left::contains).toList());
  }

  @Rule("The iterator and toArray list the items in the order in which they came")
  static void order_ofIteration_isFifo(QueueTrial t) {
    List<Item> items = t.items(12);
    BlockingQueue<Item> queue = t.holding(items);
    for (List<Item> listed : List.of(iterate(queue), List.of(queue.toArray(new Item[0])))) {
      assertThat(listed)
          .containsExactlyElementsOf(items.stream().filter(listed::contains).toList());
    }
  }

  @Rule("Every item that goes in comes out once, however long the queue is used")
  static void everyItem_comesOutOnce(QueueTrial t) throws InterruptedException {
    BlockingQueue<Item> queue = t.empty();
    for (int round = 0; round < 300; round++) {
      List<Item> items = t.items(5);
      assertThat(queue.offer(items.get(0))).as("offer with room").isTrue();
      assertThat(queue.offer(items.get(1), 0, HOURS)).as("timed offer with room").isTrue();
      queue.put(items.get(2));
      queue.addAll(items.subList(3, 5));
      assertThat(pollAll(queue)).containsExactlyInAnyOrderElementsOf(items);
    }
  }

  @Rule("An item that goes in twice comes out twice")
  static void sameItem_isHeldTwice(QueueTrial t) {
    Item item = t.item();
    assertThat(pollAll(t.holding(List.of(item, item)))).containsExactly(item, item);
  }

  @Rule("Of an empty queue poll and peek return null, and remove and element throw")
  static void emptyQueue_hasNothingToGive(QueueTrial t) {
    BlockingQueue<Item> queue = t.empty();
    assertThat(queue.poll()).as("poll").isNull();
    assertThat(queue.peek()).as("peek").isNull();
    Thrown.expect(NoSuchElementException.class, "remove() on an empty queue", queue::remove);
    Thrown.expect(NoSuchElementException.class, "element() on an empty queue", queue::element);
  }

  @Rule("A full queue refuses add, and has room again after a poll")
  @RequiredFeatures(ofQueue = BOUND)
  static void fullQueue_refusesUntilPolled(QueueTrial t) {
    BlockingQueue<Item> queue = t.full();
    Item refused = t.item();
    Thrown.expect(IllegalStateException.class, "add on a full queue", () -> queue.add(refused));
    queue.remove();
    assertThat(queue.offer(t.item())).as("offer after a poll").isTrue();
    assertThat(queue.offer(refused)).as("a second offer").isFalse();
    assertThat(pollAll(queue)).doesNotContain(refused);
  }

  @Rule("peek shows the item that poll then takes")
  static void peek_showsTheNextItem(QueueTrial t) {
    BlockingQueue<Item> queue = t.holding(t.items(5));
    for (int i = 0; i < 5; i++) {
      Item shown = queue.peek();
      assertThat(queue.poll()).isSameAs(shown);
    }
  }

  @Rule("At rest size, isEmpty, contains, toArray and the iterator agree with the contents")
  static void views_showTheContents(QueueTrial t) {
    List<Item> held = new ArrayList<>(t.items(5));
    BlockingQueue<Item> queue = t.holding(held);
    for (int left = 5; left >= 0; left--) {
      assertThat(queue.size()).as("size").isEqualTo(left);
      assertThat(queue.isEmpty()).as("isEmpty").isEqualTo(left == 0);
      assertThat(queue.containsAll(held)).as("contains every item").isTrue();
      assertThat(queue.toArray()).as("toArray").containsExactlyInAnyOrderElementsOf(held);
      assertThat(iterate(queue)).as("iterated").containsExactlyInAnyOrderElementsOf(held);
      Item gone = queue.poll();
      assertThat(held.remove(gone) && queue.contains(gone)).as("contains a polled item").isFalse();
    }
  }

  @Rule("A null item is refused with NullPointerException")
  @SuppressWarnings("NullAway")
  static void nullItem_isRefused(QueueTrial t) {
    BlockingQueue<Item> queue = t.empty();
    Thrown.expect(NullPointerException.class, "offer(null)", () -> queue.offer(null));
    Thrown.expect(
        NullPointerException.class, "offer(null, 1, HOURS)", () -> queue.offer(null, 1, HOURS));
    Thrown.expect(NullPointerException.class, "put(null)", () -> queue.put(null));
    assertThat(queue.size()).as("size").isZero();
  }

  @Rule("remove takes out one equal item, and says whether it did")
  static void remove_takesOutOneEqualItem(QueueTrial t) {
    Item twice = t.item();
    Item other = t.item();
    BlockingQueue<Item> queue = t.holding(List.of(other, twice, twice));
    assertThat(queue.remove(t.item())).as("removing an absent item").isFalse();
    assertThat(queue.remove(new Item(twice.name()))).as("removing an equal item").isTrue();
    assertThat(pollAll(queue)).containsExactlyInAnyOrder(other, twice);
  }

  @Rule("removeIf, removeAll, retainAll and clear take out what they are told to")
  static void bulkRemoval_takesOutTheRightItems(QueueTrial t) {
    List<Item> items = t.items(6);
    BlockingQueue<Item> queue = t.holding(items);
    assertThat(queue.removeIf(items.get(2)::equals)).as("removeIf").isTrue();
    assertThat(queue.removeAll(items.subList(0, 1))).as("removeAll").isTrue();
    assertThat(queue.retainAll(items.subList(0, 5))).as("retainAll").isTrue();
    assertThat(pollAll(queue)).containsExactlyInAnyOrder(items.get(1), items.get(3), items.get(4));
    queue.addAll(items);
    queue.clear();
    assertThat(pollAll(queue)).as("after clear").isEmpty();
  }

  @Rule("drainTo moves as many items as it may, and counts them")
  static void drainTo_movesTheItems(QueueTrial t) {
    List<Item> items = t.items(5);
    BlockingQueue<Item> queue = t.holding(items);
    List<Item> sink = new ArrayList<>();
    assertThat(queue.drainTo(sink, 0)).as("drained with a limit of 0").isZero();
    assertThat(queue.drainTo(sink, 2)).as("drained with a limit of 2").isEqualTo(2);
    assertThat(queue.drainTo(sink)).as("the rest").isEqualTo(3);
    assertThat(sink).containsExactlyInAnyOrderElementsOf(items);
    assertThat(pollAll(queue)).as("left behind").isEmpty();
  }

  @Rule("drainTo refuses null and the queue itself")
  @SuppressWarnings({"NullAway", "ModifyingCollectionWithItself"})
  static void drainTo_withABadSink_throws(QueueTrial t) {
    BlockingQueue<Item> queue = t.holding(t.items(1));
    Thrown.expect(NullPointerException.class, "drainTo(null)", () -> queue.drainTo(null));
    Thrown.expect(
        IllegalArgumentException.class,
        "drainTo(the queue itself, 1)",
        () -> queue.drainTo(queue, 1));
  }

  @Rule("An iterator removes the item that it returned last")
  static void iterator_removes(QueueTrial t) {
    List<Item> items = new ArrayList<>(t.items(4));
    BlockingQueue<Item> queue = t.holding(items);
    Iterator<Item> each = queue.iterator();
    each.next();
    items.remove(each.next());
    each.remove();
    assertThat(pollAll(queue)).containsExactlyInAnyOrderElementsOf(items);
  }

  @Rule("An iterator outlives changes, and shows each item that stayed once")
  static void iterator_toleratesChanges(QueueTrial t) {
    List<Item> stayed = new ArrayList<>(t.items(6));
    BlockingQueue<Item> queue = t.holding(stayed);
    Iterator<Item> each = queue.iterator();
    List<Item> seen = new ArrayList<>(List.of(each.next()));
    stayed.remove(queue.poll());
    stayed.remove(queue.poll());
    queue.add(t.item());
    each.forEachRemaining(seen::add);
    assertThat(seen).doesNotHaveDuplicates().containsAll(stayed);
  }

  private static List<Item> iterate(BlockingQueue<Item> queue) {
    List<Item> seen = new ArrayList<>();
    queue.iterator().forEachRemaining(seen::add);
    return seen;
  }
}
