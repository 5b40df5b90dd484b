package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.Fixture.require;
import static dev.poolbench.stress.program.TrackedItem.Admission.ACCEPTED;
import static dev.poolbench.stress.program.TrackedItem.Admission.REFUSED;
import static dev.poolbench.stress.program.TrackedItem.Admission.UNKNOWN;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every public operation of a blocking queue, as a step that records its effect. */
final class QueueSteps {
  private interface Addition {
    boolean add(BlockingQueue<Object> queue, TrackedItem item) throws InterruptedException;
  }

  private QueueSteps() {}

  /** The steps that apply to such a queue, by kind. */
  static List<List<Step<QueueFixture>>> kinds(BlockingQueue<?> sample) {
    List<Step<QueueFixture>> editing = new ArrayList<>(removing());
    List<Step<QueueFixture>> others = new ArrayList<>(reading());
    // Its bulk removals wake no putter. A contract rule says so once; here it would hide the rest.
    if (!(sample instanceof ArrayBlockingQueue)) {
      editing.addAll(removingInBulk());
    }
    if (sample instanceof ResizableQueue) {
      editing.addAll(resizing());
    }
    if (sample instanceof TaskQueue) {
      others.addAll(ofTaskQueue());
    }
    if (sample instanceof LaneQueue) {
      others.add(
          step("setSpinning(false)", (s, actor) -> ((LaneQueue<?>) s.queue).setSpinning(false)));
    }
    // As likely as all the rest of its kind together.
    others.addAll(
        Collections.nCopies(
            others.size(),
            step("interrupt the next thread", (s, actor) -> actor.neighbour().interrupt())));
    return List.of(waitingForRoom(), waitingForItems(), adding(), taking(), editing, others);
  }

  private static List<Step<QueueFixture>> waitingForRoom() {
    return Stream.of(
            add(
                "put(item)",
                (queue, item) -> {
                  queue.put(item);
                  return true;
                }),
            add("offer(item, 1 h)", (queue, item) -> queue.offer(item, 1, HOURS)))
        .map(step -> blocking(step, s -> s.room))
        .toList();
  }

  private static List<Step<QueueFixture>> waitingForItems() {
    return Stream.of(
            step("take()", (s, actor) -> s.claim(s.queue.take())),
            step("poll(1 h)", (s, actor) -> s.claim(s.queue.poll(1, HOURS))))
        .map(step -> blocking(step, s -> s.item))
        .toList();
  }

  private static List<Step<QueueFixture>> adding() {
    return List.of(
        add("offer(item)", BlockingQueue::offer),
        add("offer(item, 20 us)", (queue, item) -> queue.offer(item, 20, MICROSECONDS)),
        add("add(item)", QueueSteps::addUnlessFull),
        step("addAll(two items)", QueueSteps::addTwo));
  }

  private static List<Step<QueueFixture>> taking() {
    return List.of(
        step("poll()", (s, actor) -> s.claim(s.queue.poll())),
        step("poll(20 us)", (s, actor) -> s.claim(s.queue.poll(20, MICROSECONDS))),
        unlessEmpty("remove()", (s, actor) -> s.claim(s.queue.remove())),
        step("drainTo(list)", (s, actor) -> drain(s, s.queue::drainTo, Integer.MAX_VALUE)),
        step("drainTo(list, 2)", (s, actor) -> drain(s, sink -> s.queue.drainTo(sink, 2), 2)),
        step(
            "clear()",
            (s, actor) -> {
              s.noteCleared();
              s.queue.clear();
            }));
  }

  private static List<Step<QueueFixture>> removing() {
    return List.of(
        step("remove(peek())", (s, actor) -> remove(s, s.queue.peek())),
        step("remove(own last item)", (s, actor) -> remove(s, s.latestItem(actor))),
        step("remove the first by iterator", (s, actor) -> removeByIterator(s, 1)),
        step("remove the second by iterator", (s, actor) -> removeByIterator(s, 2)));
  }

  private static List<Step<QueueFixture>> removingInBulk() {
    return List.of(
        step("removeIf(even)", (s, actor) -> removeEven(s)),
        step(
            "removeAll(own last item)",
            (s, actor) -> {
              TrackedItem own = s.latestItem(actor);
              s.queue.removeAll(List.of(own));
              own.removedUnconfirmed = true;
            }),
        step(
            "retainAll(own last item)",
            (s, actor) -> {
              s.noteCleared();
              s.queue.retainAll(List.of(s.latestItem(actor)));
            }));
  }

  private static List<Step<QueueFixture>> resizing() {
    return Stream.of(1, 2, 3, Integer.MAX_VALUE)
        .map(bound -> step("setCapacity(" + bound + ")", (s, actor) -> s.setCapacity(bound)))
        .toList();
  }

  @SuppressWarnings("ReturnValueIgnored") // Under a race, these may return anything.
  private static List<Step<QueueFixture>> reading() {
    return List.of(
        look("peek()", queue -> Stream.ofNullable(queue.peek()).toList()),
        unlessEmpty("element()", (s, actor) -> s.noteSeen(Arrays.asList(s.queue.element()))),
        look("toArray()", queue -> Arrays.asList(queue.toArray())),
        look(
            "toArray(array)",
            queue ->
                Stream.of(queue.toArray(new Object[1])).takeWhile(item -> item != null).toList()),
        look("toArray(generator)", queue -> Arrays.asList(queue.toArray(Object[]::new))),
        look("stream()", queue -> queue.stream().toList()),
        walk(
            "parallelStream()",
            (queue, seen) -> queue.parallelStream().iterator().forEachRemaining(seen::add)),
        walk("forEach", (queue, seen) -> queue.forEach(seen::add)),
        walk("iterator()", (queue, seen) -> queue.iterator().forEachRemaining(seen::add)),
        walk("spliterator()", (queue, seen) -> queue.spliterator().forEachRemaining(seen::add)),
        step("size()", (s, actor) -> s.noteSize(s.queue.size())),
        step(
            "remainingCapacity()",
            (s, actor) -> require(s.queue.remainingCapacity() >= 0, "it was negative")),
        step("isEmpty()", (s, actor) -> s.queue.isEmpty()),
        step("toString()", (s, actor) -> s.queue.toString()),
        step(
            "contains(a stranger)",
            (s, actor) -> {
              TrackedItem stranger = s.newItem(actor);
              require(
                  !s.queue.contains(stranger) && !s.queue.containsAll(List.of(stranger)),
                  "it found an item that was never added");
            }));
  }

  private static List<Step<QueueFixture>> ofTaskQueue() {
    return List.of(
        step("setSpinning(false)", (s, actor) -> ((TaskQueue<?>) s.queue).setSpinning(false)),
        step("setSpinning(true)", (s, actor) -> ((TaskQueue<?>) s.queue).setSpinning(true)),
        look("new TaskQueue(queue)", TaskQueue::new),
        step("serialize", (s, actor) -> serialize(s.queue)));
  }

  private static void serialize(Object queue) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
      out.writeObject(queue);
    }
  }

  private static Step<QueueFixture> step(String text, Step.Body<QueueFixture> body) {
    return new Step<>(text, body);
  }

  private static Step<QueueFixture> blocking(
      Step<QueueFixture> step, Function<QueueFixture, ProgramThread.Condition> condition) {
    return step(
        step.text(),
        (s, actor) -> actor.waitingUntil(condition.apply(s), () -> step.body().perform(s, actor)));
  }

  private static Step<QueueFixture> unlessEmpty(String text, Step.Body<QueueFixture> body) {
    return step(
        text,
        (s, actor) -> {
          try {
            body.perform(s, actor);
          } catch (NoSuchElementException empty) {
            // This operation's way of returning null.
          }
        });
  }

  private static Step<QueueFixture> add(String text, Addition addition) {
    return step(
        text,
        (s, actor) -> {
          TrackedItem item = s.newItem(actor);
          item.admission = addition.add(s.queue, item) ? ACCEPTED : REFUSED;
        });
  }

  private static Step<QueueFixture> look(
      String text, Function<BlockingQueue<Object>, Collection<?>> view) {
    return step(text, (s, actor) -> s.noteSeen(view.apply(s.queue)));
  }

  private static Step<QueueFixture> walk(
      String text, BiConsumer<BlockingQueue<Object>, List<Object>> visit) {
    return look(
        text,
        queue -> {
          List<Object> seen = new ArrayList<>();
          visit.accept(queue, seen);
          return seen;
        });
  }

  private static boolean addUnlessFull(BlockingQueue<Object> queue, TrackedItem item) {
    try {
      return queue.add(item);
    } catch (IllegalStateException full) {
      return false;
    }
  }

  private static void addTwo(QueueFixture s, ProgramThread actor) {
    List<TrackedItem> two = List.of(s.newItem(actor), s.newItem(actor));
    try {
      s.queue.addAll(two);
      two.forEach(item -> item.admission = ACCEPTED);
    } catch (IllegalStateException full) {
      two.forEach(item -> item.admission = UNKNOWN);
    }
  }

  private static void drain(QueueFixture s, Function<List<Object>, Integer> drainTo, int most) {
    List<Object> sink = new ArrayList<>();
    int drained = drainTo.apply(sink);
    require(
        drained == sink.size() && drained <= most,
        "it gave " + sink.size() + " and said " + drained);
    sink.forEach(s::claim);
  }

  private static void remove(QueueFixture s, @Nullable Object item) {
    if (item != null && s.queue.remove(item)) {
      s.claim(item);
    }
  }

  private static void removeByIterator(QueueFixture s, int place) {
    Iterator<Object> items = s.queue.iterator();
    for (int passed = 1; items.hasNext(); passed++) {
      TrackedItem item = (TrackedItem) items.next();
      if (passed == place) {
        items.remove();
        item.removedUnconfirmed = true;
        return;
      }
    }
  }

  private static void removeEven(QueueFixture s) {
    List<TrackedItem> chosen = new ArrayList<>();
    s.queue.removeIf(
        next -> next instanceof TrackedItem item && item.number % 2 == 0 && chosen.add(item));
    chosen.forEach(item -> item.removedUnconfirmed = true);
  }
}
