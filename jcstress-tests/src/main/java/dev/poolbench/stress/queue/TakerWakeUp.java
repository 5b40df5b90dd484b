package dev.poolbench.stress.queue;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.stress.fork.Jitter;
import dev.poolbench.stress.fork.QueueUnderTest;
import dev.poolbench.stress.fork.RaceTimeout;
import dev.poolbench.testkit.contract.queue.Item;
import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A taker finds the queue empty, while an item is offered. */
@JCStressTest
@Description("A taker that is going to sleep as an item arrives is woken")
@Outcome(
    id = "woke",
    expect = ACCEPTABLE,
    desc = "The taker's last look found the item, or the producer found the taker.")
@Outcome(id = "overslept", expect = FORBIDDEN, desc = "Each looked before the other had written.")
@State
public class TakerWakeUp {
  private final BlockingQueue<Item> queue = QueueUnderTest.create(16);

  @Actor
  public void taker(L_Result result) {
    result.r1 =
        RaceTimeout.endsInTime(nanos -> queue.poll(nanos, NANOSECONDS) != null)
            ? "woke"
            : "overslept";
  }

  @Actor
  public void producer() {
    Jitter.pause();
    queue.add(new Item("item"));
  }
}
