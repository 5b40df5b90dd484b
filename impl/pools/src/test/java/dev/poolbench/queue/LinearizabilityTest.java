package dev.poolbench.queue;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;

/** Lincheck explores interleavings, on segments of two slots so that most cross a boundary. */
public class LinearizabilityTest {
  @Test
  void unbounded() {
    options().sequentialSpecification(UnboundedModel.class).check(Unbounded.class);
  }

  @Test
  void boundedAndResized() {
    options().sequentialSpecification(BoundedModel.class).check(Bounded.class);
  }

  private static ModelCheckingOptions options() {
    return new ModelCheckingOptions()
        // It touches no shared memory, and Lincheck takes its bounded pause for a livelock.
        .addGuarantee(forClasses(Backoff.class.getName()).allMethods().ignore())
        .iterations(Integer.getInteger("lincheck.scenarios", 25))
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

  public static class UnboundedModel {
    private final Queue<Integer> items = new ArrayDeque<>();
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
