package dev.poolbench.stress.pool.builder;

import static java.util.Objects.requireNonNull;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.poolbench.internal.Poller;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.stress.fork.RaceTimeout;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A worker looks up its lane, with no lock, while new workers make that table grow. */
@JCStressTest
@Description("A worker's own tasks keep their order while other workers start")
@Outcome(id = "in order", expect = ACCEPTABLE, desc = "All went to its own lane.")
@Outcome(id = "out of order", expect = FORBIDDEN, desc = "It was taken for an outside thread.")
@State
public class OwnLaneVsNewWorkers {
  private static final List<Integer> ITEMS = IntStream.range(0, 200).boxed().toList();

  /** They never start, so all samples can share them. */
  private static final List<Thread> NEW_WORKERS =
      Stream.generate(() -> new Thread(() -> {})).limit(9).toList();

  private final LaneQueue<Integer> queue = new LaneQueue<>();

  @Actor
  public void worker(L_Result result) {
    RaceTimeout.noteProgress();
    Poller<Integer> poller = requireNonNull(Poller.of(queue, Thread.currentThread()));
    queue.addAll(ITEMS);
    boolean inOrder = ITEMS.stream().allMatch(item -> item.equals(poller.poll()));
    result.r1 = inOrder ? "in order" : "out of order";
  }

  @Actor
  public void starter() {
    NEW_WORKERS.forEach(worker -> Poller.of(queue, worker));
  }
}
