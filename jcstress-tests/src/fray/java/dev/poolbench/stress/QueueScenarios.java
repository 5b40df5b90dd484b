package dev.poolbench.stress;

import static dev.poolbench.stress.ScenarioThreads.check;
import static dev.poolbench.stress.ScenarioThreads.play;
import static dev.poolbench.stress.ScenarioThreads.together;

import dev.poolbench.queue.TaskQueue;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Races on {@code TaskQueue} among three or more threads. Each public method is one. */
public final class QueueScenarios {
  private final TaskQueue<String> queue = new TaskQueue<>();

  /** A queue earns the right to spin over hundreds of waits, which would drown the schedule. */
  public QueueScenarios() throws ReflectiveOperationException {
    Object budget = field(queue, "spinBudget").get(queue);
    field(budget, "solvent").set(budget, true);
  }

  private static Field field(Object holder, String name) throws NoSuchFieldException {
    Field field = holder.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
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
    play(quitter::join);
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
    ScenarioThreads.Part poll = () -> claims.addAndGet(queue.poll() == null ? 0 : 1);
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
