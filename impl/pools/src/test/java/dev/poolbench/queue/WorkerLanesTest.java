package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class WorkerLanesTest {
  private final Lanes<String> lanes = new Lanes<>(Integer.MAX_VALUE, 4, 256);
  private final Waiters nobody = new Waiters(Waiters.Order.OLDEST_FIRST, () -> false);

  private Slots<String> ownLane() {
    return lanes.laneForOwnOffer(Thread.currentThread());
  }

  @Test
  void workers_areDealtTheirLanesInTurn_andKeepThemWhileTheTableGrows() throws Exception {
    List<Thread> workers = new ArrayList<>();
    List<FutureTask<Slots<String>>> answers = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      answers.add(new FutureTask<>(this::ownLane));
      workers.add(new Thread(answers.get(i)));
      new LanePoller<>(lanes, workers.get(i), nobody, nobody, new Watch());
      assertThat(Call.start(lanes::servesOwnItems).result()).as("an outside thread").isFalse();
    }
    workers.forEach(Thread::start);

    assertThat(answers.subList(0, 4)).map(FutureTask::get).doesNotHaveDuplicates();
    for (int i = 0; i < 100; i++) {
      assertThat(answers.get(i).get()).isNotNull().isSameAs(answers.get(i % 4).get());
    }
  }

  @Test
  @SuppressWarnings("deprecation")
  void outsideThreadWithAWorkersId_isNoWorker() {
    long id = WorkerLanes.idOf(Thread.currentThread());
    Thread worker =
        new Thread(() -> {}) {
          @Override
          public long getId() {
            return id;
          }
        };
    new LanePoller<>(lanes, worker, nobody, nobody, new Watch());

    assertThat(lanes.servesOwnItems()).isFalse();
  }

  @Test
  void workersThatHaveEnded_takeNoRoom_andAreNotKept() throws Exception {
    WeakReference<Thread> last = null;
    for (int i = 0; i < 200; i++) {
      last = runAWorker();
    }

    Field table = WorkerLanes.class.getDeclaredField("table");
    table.setAccessible(true);
    assertThat((Object[]) table.get(lanes)).hasSizeLessThanOrEqualTo(32);
    WeakReference<Thread> ended = last;
    await()
        .until(
            () -> {
              System.gc();
              return ended.refersTo(null);
            });
  }

  private WeakReference<Thread> runAWorker() throws InterruptedException {
    Thread worker = new Thread(() -> {});
    new LanePoller<>(lanes, worker, nobody, nobody, new Watch());
    worker.start();
    worker.join();
    return new WeakReference<>(worker);
  }
}
