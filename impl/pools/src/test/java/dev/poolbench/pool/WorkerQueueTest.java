package dev.poolbench.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.queue.LaneQueue;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What a worker gains from a queue of ours. */
class WorkerQueueTest extends PoolFixture {
  @Test
  void workerOfALaneQueue_runsItsOwnTasks_beforeOlderOnesFromOutside() {
    ThreadPool pool = build(ThreadPool.builder().size(1).queue(new LaneQueue<>()));
    List<String> order = new CopyOnWriteArrayList<>();
    pool.execute(
        () -> {
          pass(gate);
          pool.execute(
              () -> {
                order.add("child");
                pool.execute(() -> order.add("grandchild"));
              });
        });
    pool.execute(() -> order.add("outside"));

    gate.countDown();

    eventually(() -> order.size() == 3);
    assertThat(order).containsExactly("child", "grandchild", "outside");
  }

  @Test
  void taskThatEndsAWait_hasAnExactAge_atTheFirstLook() throws Exception {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    Thread worker = pool.submit(Thread::currentThread).get();
    eventually(() -> worker.getState() == Thread.State.WAITING);
    block(pool, 1);
    awaitStarted(1);
    long seenAt = System.nanoTime();
    Duration aWhile = Duration.ofMillis(20);

    eventually(() -> System.nanoTime() - seenAt > aWhile.toNanos());

    assertThat(pool.running().get(0).age()).isGreaterThan(aWhile);
  }
}
