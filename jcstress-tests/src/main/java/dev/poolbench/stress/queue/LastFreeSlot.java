package dev.poolbench.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolbench.stress.fork.QueueUnderTest;
import dev.poolbench.testkit.contract.QueueFeature;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.queue.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two producers find room for one item. */
@JCStressTest
@Description("Of two offers for the last free slot, exactly one succeeds")
@RequiredFeatures(ofQueue = QueueFeature.BOUND)
@Outcome(
    id = "1 accepted, holds left",
    expect = ACCEPTABLE,
    desc = "The left producer filled the slot, and the right one then found no room.")
@Outcome(
    id = "1 accepted, holds right",
    expect = ACCEPTABLE,
    desc = "The right producer filled the slot, and the left one then found no room.")
@State
public class LastFreeSlot {
  private final BlockingQueue<Item> queue = QueueUnderTest.withRoomFor(1);
  private int left;
  private int right;

  @Actor
  public void leftProducer() {
    left = queue.offer(new Item("left")) ? 1 : 0;
  }

  @Actor
  public void rightProducer() {
    right = queue.offer(new Item("right")) ? 1 : 0;
  }

  @Arbiter
  public void contents(L_Result result) {
    List<String> held = new ArrayList<>();
    for (Item item = queue.poll(); item != null; item = queue.poll()) {
      if (!item.equals(QueueUnderTest.FILLER)) {
        held.add(item.name());
      }
    }
    result.r1 = (left + right) + " accepted, holds " + String.join(" and ", held);
  }
}
