package dev.poolbench.stress.queue;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.stress.fork.QueueUnderTest;
import dev.poolbench.stress.fork.RaceTimeout;
import dev.poolbench.testkit.contract.QueueFeature;
import dev.poolbench.testkit.contract.RequiredFeatures;
import dev.poolbench.testkit.contract.queue.Item;
import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A putter finds the queue full, while an item is taken. */
@JCStressTest
@Description("A putter that is going to sleep as room appears is woken")
@RequiredFeatures(ofQueue = QueueFeature.BOUND)
@Outcome(
    id = "woke",
    expect = ACCEPTABLE,
    desc = "The putter's last look found room, or the consumer found the putter.")
@Outcome(id = "overslept", expect = FORBIDDEN, desc = "Each looked before the other had written.")
@State
public class PutterWakeUp {
  private final BlockingQueue<Item> queue = QueueUnderTest.withRoomFor(0);

  @Actor
  public void putter(L_Result result) {
    result.r1 =
        RaceTimeout.endsInTime(nanos -> queue.offer(new Item("second"), nanos, NANOSECONDS))
            ? "woke"
            : "overslept";
  }

  @Actor
  public void consumer() {
    Jitter.pause();
    queue.remove();
  }
}
