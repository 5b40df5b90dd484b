package dev.poolbench.queue;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.poolbench.internal.Poller;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Lincheck explores interleavings, on segments of two slots so that most cross a boundary. */
public class LinearizabilityTest {
  private static final int SCENARIOS =
      Integer.getInteger("lincheck.scenarios", Boolean.getBoolean("thorough") ? 16 : 4);

  @Test
  @Tag("slow")
  void unbounded() {
    options().sequentialSpecification(UnboundedModel.class).check(Unbounded.class);
  }

  @Test
  void boundedAndResized() {
    options().sequentialSpecification(BoundedModel.class).check(Bounded.class);
  }

  @Test
  @Tag("slow")
  void whileSegmentsAreCompacted() {
    options()
        .actorsBefore(0)
        .iterations(SCENARIOS / 2)
        .sequentialSpecification(CompactingModel.class)
        .check(Compacting.class);
  }

  /** All items are equal, so this is about "empty" and "full" alone. */
  @Test
  void lanes() {
    options()
        .iterations(SCENARIOS / 2)
        .sequentialSpecification(InLanesModel.class)
        .check(InLanes.class);
  }

  private static ModelCheckingOptions options() {
    return new ModelCheckingOptions()
        // It touches no shared memory, and Lincheck takes its bounded pause for a livelock.
        .addGuarantee(forClasses(Backoff.class.getName()).allMethods().ignore())
        .iterations(SCENARIOS)
        .invocationsPerIteration(Integer.getInteger("lincheck.interleavings", 300))
        .actorsBefore(2)
        .threads(3)
        .actorsPerThread(2)
        .actorsAfter(3);
  }

  @Param(name = "item", gen = IntGen.class, conf = "1:2")
  public static class Unbounded {
    final TaskQueue<Integer> queue = new TaskQueue<>(Integer.MAX_VALUE, 2);

    @Operation
    public boolean offer(@Param(name = "item") int item) {
      return queue.offer(item);
    }

    /** Makes offers as likely as the two ways out, so that the queue is seldom empty. */
    @Operation
    public boolean offerAgain(@Param(name = "item") int item) {
      return queue.offer(item);
    }

    @Operation
    public Integer poll() {
      return queue.poll();
    }

    @Operation
    public Integer peek() {
      return queue.peek();
    }

    @Operation
    public boolean isEmpty() {
      return queue.isEmpty();
    }

    @Operation
    public boolean remove(@Param(name = "item") int item) {
      return queue.remove(item);
    }
  }

  @Param(name = "item", gen = IntGen.class, conf = "1:2")
  public static class Bounded extends Unbounded {
    public Bounded() {
      queue.setCapacity(2);
    }

    @Operation
    public void setCapacity(@Param(gen = IntGen.class, conf = "1:3") int capacity) {
      queue.setCapacity(capacity);
    }
  }

  /** The next removal copies the items in the middle. */
  public static class Compacting {
    private final TaskQueue<Integer> queue = new TaskQueue<>(3, 1);
    private final Poller<Integer> poller = queue.newPoller(new Thread(() -> {}));

    public Compacting() {
      queue.addAll(List.of(1, 2, 0));
      queue.remove(0);
      queue.add(3);
    }

    @Operation
    public boolean offer(@Param(gen = IntGen.class, conf = "1:3") int item) {
      return queue.offer(item);
    }

    @Operation
    public Integer poll() {
      return queue.poll();
    }

    @Operation(nonParallelGroup = "worker")
    public Integer pollAsAWorker() {
      return poller.poll();
    }

    @Operation
    public boolean remove(@Param(gen = IntGen.class, conf = "1:3") int item) {
      return queue.remove(item);
    }
  }

  public static class InLanes {
    private final LaneQueue<Integer> queue = new LaneQueue<>(2, 4, 2);
    private final Poller<Integer> poller = queue.newPoller(new Thread(() -> {}));

    @Operation
    public boolean offer() {
      return queue.offer(1);
    }

    @Operation
    public boolean offerAgain() {
      return queue.offer(1);
    }

    @Operation
    public Integer poll() {
      return queue.poll();
    }

    @Operation(nonParallelGroup = "worker")
    public Integer pollAsAWorker() {
      // A worker may find no item although the queue was never empty.
      Integer item = poller.poll();
      return item != null ? item : queue.poll();
    }

    @Operation
    public boolean isEmpty() {
      return queue.isEmpty();
    }

    @Operation
    public void setCapacity(@Param(gen = IntGen.class, conf = "1:3") int capacity) {
      queue.setCapacity(capacity);
    }
  }

  public static class InLanesModel extends BoundedModel {
    public boolean offer() {
      return offer(1);
    }

    public boolean offerAgain() {
      return offer(1);
    }
  }

  public static class CompactingModel extends UnboundedModel {
    public CompactingModel() {
      capacity = 3;
      items.addAll(List.of(1, 2, 3));
    }
  }

  public static class UnboundedModel {
    final Queue<Integer> items = new ArrayDeque<>();
    int capacity = Integer.MAX_VALUE;

    public boolean offer(int item) {
      return items.size() < capacity && items.add(item);
    }

    public boolean offerAgain(int item) {
      return offer(item);
    }

    public Integer poll() {
      return items.poll();
    }

    public Integer pollAsAWorker() {
      return poll();
    }

    public Integer peek() {
      return items.peek();
    }

    public boolean isEmpty() {
      return items.isEmpty();
    }

    public boolean remove(int item) {
      return items.remove(item);
    }
  }

  public static class BoundedModel extends UnboundedModel {
    public BoundedModel() {
      capacity = 2;
    }

    public void setCapacity(int capacity) {
      this.capacity = capacity;
    }
  }
}
