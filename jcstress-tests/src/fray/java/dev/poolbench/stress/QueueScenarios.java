package dev.poolbench.stress;

import static dev.poolbench.stress.ScenarioThreads.check;
import static dev.poolbench.stress.ScenarioThreads.runUnchecked;
import static dev.poolbench.stress.ScenarioThreads.together;

import dev.poolbench.internal.Poller;
import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.stress.program.WatcherRequests;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Races on either queue among three or more threads. Each public method is one. */
public final class QueueScenarios {
  private final boolean lanes;
  private final ResizableQueue<String> queue;

  /** A queue earns the right to spin over hundreds of waits, which would drown the schedule. */
  public QueueScenarios(String target) throws ReflectiveOperationException {
    lanes = target.equals("lanes");
    queue = lanes ? new LaneQueue<>() : new TaskQueue<>();
    Object budget = field(queue.getClass().getSuperclass(), "spinBudget").get(queue);
    field(budget.getClass(), "solvent").set(budget, true);
  }

  private static Field field(Class<?> holder, String name) throws NoSuchFieldException {
    Field field = holder.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Each slot is a segment, so that a few removals are enough to compact them. */
  @SuppressWarnings("unchecked")
  private ResizableQueue<String> inTinySegments() throws ReflectiveOperationException {
    Constructor<?> hidden =
        lanes
            ? LaneQueue.class.getDeclaredConstructor(int.class, int.class, int.class)
            : TaskQueue.class.getDeclaredConstructor(int.class, int.class);
    hidden.setAccessible(true);
    return (ResizableQueue<String>)
        (lanes ? hidden.newInstance(9, 2, 1) : hidden.newInstance(9, 1));
  }

  /** Each taker is as good as blocked once it has an item, so the last ones must not stand back. */
  public void takersBeyondTheCpus() {
    int takers = Math.min(Runtime.getRuntime().availableProcessors(), 6) + 2;
    List<Thread> threads =
        Stream.generate(() -> ScenarioThreads.start(queue::take)).limit(takers).toList();
    queue.addAll(Collections.nCopies(takers, "item"));
    threads.forEach(taker -> runUnchecked(taker::join));
  }

  /** The head moves into segments while their items are being copied, and then one is removed. */
  public void takerAndCompaction() throws ReflectiveOperationException {
    ResizableQueue<String> tiny = inTinySegments();
    tiny.addAll(List.of("a", "b", "x", "x", "x", "c"));
    tiny.remove("x");
    tiny.remove("x");
    Queue<String> claimed = new ConcurrentLinkedQueue<>();
    together(
        () -> tiny.drainTo(claimed),
        () -> Stream.of("x", "b").filter(tiny::remove).forEach(claimed::add));
    check(
        claimed.stream().sorted().toList().equals(List.of("a", "b", "c", "x")) && tiny.isEmpty(),
        "the items left as " + claimed);
  }

  /** Each thread takes only after it has added, so there is always an item for it somewhere. */
  public void lanesThatAreNeverEmpty() {
    ScenarioThreads.Action addThenLook =
        () -> {
          queue.add("item");
          check(!queue.isEmpty() && queue.poll() != null, "it looked empty, and never was");
        };
    together(addThenLook, addThenLook, addThenLook);
  }

  public void offersForTheLastRoom() {
    queue.setCapacity(2);
    AtomicInteger accepted = new AtomicInteger();
    ScenarioThreads.Action offer = () -> accepted.addAndGet(queue.offer("item") ? 1 : 0);
    together(
        offer,
        offer,
        () -> {
          accepted.addAndGet(queue.offer("item") ? 1 : 0);
          accepted.addAndGet(queue.poll() != null ? -1 : 0);
          offer.run();
        });
    check(accepted.get() == 2 && queue.size() == 2, accepted + " items in a bound of 2");
  }

  /** Both items may arrive while one taker spins, and then only that taker can wake the other. */
  public void spinnerHandsOver() {
    together(queue::take, queue::take, () -> queue.addAll(List.of("one", "two")));
  }

  /** The taker that is woken for an item may be interrupted instead of taking it. */
  public void wokenTakerLeaves() {
    Thread quitter =
        ScenarioThreads.start(
            () -> {
              try {
                queue.put(queue.take());
              } catch (InterruptedException left) {
                queue.add("spare");
              }
            });
    together(queue::take, () -> queue.add("item"), quitter::interrupt);
    runUnchecked(quitter::join);
  }

  /**
   * A worker adds an item and takes no more, as a parent that blocks. Of the two other workers, one
   * may be the watcher, and may leave with the item from outside.
   */
  public void childAndWatcher() {
    WatcherRequests.makeOn(queue);
    ScenarioThreads.Action takeOne = () -> asAWorker().poll(Poller.FOREVER);
    together(
        takeOne,
        takeOne,
        () -> queue.add("from outside"),
        () -> {
          asAWorker();
          queue.add("child");
        });
  }

  private Poller<String> asAWorker() {
    return Poller.of(queue, Thread.currentThread());
  }

  /** A thief may leave a lone item to its owner, but must not sleep beside the next. */
  public void ownerAndThief() {
    together(
        () -> asAWorker().poll(Poller.FOREVER),
        () -> {
          Poller<String> own = asAWorker();
          queue.add("first");
          if (own.poll() != null) {
            queue.add("second");
          }
        });
    check(queue.isEmpty(), "an item was left");
  }

  public void puttersAndRaisedCapacity() {
    queue.setCapacity(1);
    queue.add("first");
    together(
        () -> queue.put("second"),
        () -> queue.put("third"),
        queue::take,
        () -> queue.setCapacity(2));
    check(queue.size() == 2, "an item was lost");
  }

  public void takersAndRemover() {
    queue.add("item");
    AtomicInteger claims = new AtomicInteger();
    ScenarioThreads.Action poll = () -> claims.addAndGet(queue.poll() == null ? 0 : 1);
    together(poll, poll, () -> claims.addAndGet(queue.remove("item") ? 1 : 0));
    check(claims.get() == 1, "one item was claimed " + claims + " times");
  }

  public void offerAndLoweredCapacity() {
    queue.add("first");
    AtomicInteger sizeAfterChange = new AtomicInteger();
    together(
        () -> queue.offer("second"),
        () -> queue.offer("third"),
        () -> {
          queue.setCapacity(1);
          sizeAfterChange.set(queue.size());
        });
    check(queue.size() == sizeAfterChange.get(), "an offer got in under the old bound");
  }
}
