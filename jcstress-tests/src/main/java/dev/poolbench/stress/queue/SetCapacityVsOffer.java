package dev.poolbench.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.stress.fork.QueueUnderTest;
import dev.poolbench.testkit.contract.QueueFeature;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.queue.Item;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A queue holds one item of two. Its bound falls to one, while another item is offered. */
@JCStressTest
@Description("Once setCapacity has returned, no offer gets in under the old bound")
@RequiredFeatures(ofQueue = QueueFeature.SET_CAPACITY)
@Outcome(
    id = "accepted, size 2",
    expect = ACCEPTABLE,
    desc = "The offer came first, and the item is kept.")
@Outcome(id = "refused, size 1", expect = ACCEPTABLE, desc = "The new bound came first.")
@Outcome(
    id = "accepted, size 1",
    expect = FORBIDDEN,
    desc = "The offer passed the old bound, and landed after the change.")
@State
public class SetCapacityVsOffer {
  private final ResizableQueue<Item> queue = (ResizableQueue<Item>) QueueUnderTest.create(2);
  private boolean accepted;
  private int sizeAfterChange;

  public SetCapacityVsOffer() {
    queue.add(new Item("first"));
  }

  @Actor
  public void producer() {
    Jitter.pause();
    accepted = queue.offer(new Item("second"));
  }

  @Actor
  public void resizer() {
    Jitter.pause();
    queue.setCapacity(1);
    sizeAfterChange = queue.size();
  }

  @Arbiter
  public void outcome(L_Result result) {
    result.r1 = (accepted ? "accepted" : "refused") + ", size " + sizeAfterChange;
  }
}
