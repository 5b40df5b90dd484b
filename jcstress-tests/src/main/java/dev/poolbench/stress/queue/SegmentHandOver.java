package dev.poolbench.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolbench.stress.fork.QueueUnderTest;
import dev.poolbench.testkit.contract.queue.Item;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two threads each offer and then poll, with head and tail at the end of a segment. */
@JCStressTest
@Description("No item is lost or repeated where one segment ends and the next begins")
@Outcome(id = "left, right", expect = ACCEPTABLE, desc = "Each took its own item.")
@Outcome(
    id = "right, left",
    expect = ACCEPTABLE,
    desc = "Both offered, and then each took the other's.")
@State
public class SegmentHandOver {
  /** A multiple of TaskQueue's segment length, and where a ring of this capacity wraps. */
  private static final int BOUNDARY = 256;

  private final BlockingQueue<Item> queue = QueueUnderTest.create(BOUNDARY);
  private @Nullable Item leftGot;
  private @Nullable Item rightGot;

  public SegmentHandOver() {
    for (int used = ThreadLocalRandom.current().nextInt(2); used < BOUNDARY; used++) {
      queue.add(QueueUnderTest.FILLER);
      queue.remove();
    }
  }

  @Actor
  public void left() {
    queue.add(new Item("left"));
    leftGot = queue.poll();
  }

  @Actor
  public void right() {
    queue.add(new Item("right"));
    rightGot = queue.poll();
  }

  @Arbiter
  public void items(L_Result result) {
    result.r1 = leftGot + ", " + rightGot + (queue.isEmpty() ? "" : " and more");
  }
}
