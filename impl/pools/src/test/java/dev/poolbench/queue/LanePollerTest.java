package dev.poolbench.queue;

import static dev.poolbench.queue.LanePoller.OWN_ITEMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.internal.Poller;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The test's thread is a worker. Another worker and an outside thread act when it tells them. */
class LanePollerTest {
  private final Lanes<String> lanes = new Lanes<>(Integer.MAX_VALUE, 2, 256);
  private final Waiters nobody = new Waiters(Waiters.Order.OLDEST_FIRST, () -> false);
  private final Watch watch = new Watch();
  private final Poller<String> poller =
      new LanePoller<>(lanes, Thread.currentThread(), nobody, nobody, watch);
  private final AtomicReference<Poller<String>> othersPoller = new AtomicReference<>();
  private final ExecutorService outsider = Executors.newSingleThreadExecutor();
  private final ExecutorService otherWorker =
      Executors.newSingleThreadExecutor(
          job -> {
            Thread thread = new Thread(job);
            othersPoller.set(new LanePoller<>(lanes, thread, nobody, nobody, new Watch()));
            return thread;
          });

  @AfterEach
  void stop() {
    outsider.shutdown();
    otherWorker.shutdown();
  }

  private void offer(ExecutorService thread, int count, String item) throws Exception {
    thread.submit(() -> Collections.nCopies(count, item).forEach(lanes::offer)).get();
  }

  /** What the worker takes while it keeps an item of its own waiting. */
  private List<String> takeWhileBusy(int count) {
    return Stream.generate(
            () -> {
              lanes.offer("own");
              return poller.poll();
            })
        .limit(count)
        .toList();
  }

  @Test
  void timedPoll_givesAnItem_unlessTheWorkerIsInterrupted() throws Exception {
    lanes.offer("own");

    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> poller.poll(1)).isInstanceOf(InterruptedException.class);
    assertThat(poller.poll(1)).isEqualTo("own");
  }

  @Test
  void ownItems_comeFirst_inTheirOrder_andThenAllOthers() throws Exception {
    offer(outsider, 1, "outside");
    offer(otherWorker, 1, "other");
    lanes.offer("first");
    lanes.offer("second");

    assertThat(Stream.generate(poller::poll).limit(5))
        .startsWith("first", "second")
        .contains("outside", "other")
        .endsWith((String) null);
  }

  @Test
  void idleWorker_finishesWhatAnOutsideItemBegan_beforeItTakesTheNext() throws Exception {
    offer(outsider, 10, "outside");
    assertThat(poller.poll()).isEqualTo("outside");

    assertThat(takeWhileBusy(3)).containsOnly("own");
    assertThat(poller.poll()).isEqualTo("outside");
  }

  @Test
  void idleWorker_stealsAWholeRangeFromAnother_beforeItsOwnItems() throws Exception {
    offer(otherWorker, 3, "other");
    assertThat(poller.poll()).isEqualTo("other");

    assertThat(takeWhileBusy(3)).containsExactly("other", "other", "own");
  }

  @Test
  void outsideItems_waitForOneInterval_andThenHaveOneVisit() throws Exception {
    offer(outsider, 1000, "outside");

    List<String> taken = takeWhileBusy(2 * OWN_ITEMS + Lanes.LONGEST_VISIT);

    assertThat(taken.indexOf("outside")).isEqualTo(OWN_ITEMS);
    assertThat(taken.lastIndexOf("outside")).isEqualTo(OWN_ITEMS + Lanes.LONGEST_VISIT - 1);
  }

  @Test
  void laneOfAWorkerThatKeepsUp_isLeftAlone_untilItStalls() throws Exception {
    offer(otherWorker, 1000, "other");
    takeWhileBusy(1);
    for (int interval = 0; interval < 4; interval++) {
      otherWorker.submit(() -> Stream.generate(othersPoller.get()::poll).limit(32).toList()).get();
      assertThat(takeWhileBusy(OWN_ITEMS)).containsOnly("own");
    }

    assertThat(takeWhileBusy(OWN_ITEMS)).endsWith("other");
  }

  @Test
  void onlyAnIntervalOfOwnItems_asksForAWatcher() throws Exception {
    offer(outsider, 2 * OWN_ITEMS, "outside");
    assertThat(Stream.generate(poller::poll).limit(2 * OWN_ITEMS)).containsOnly("outside");
    takeWhileBusy(OWN_ITEMS);
    assertThat(watch.renew(false)).isFalse();

    takeWhileBusy(1);

    assertThat(watch.renew(false)).isTrue();
  }

  @Test
  void idleWorker_takesOnlyTheLoneItemOfAnother_andNotItsSuccessors() throws Exception {
    offer(otherWorker, 3, "other");
    otherWorker.submit(() -> Stream.generate(othersPoller.get()::poll).limit(2).toList()).get();

    assertThat(poller.poll()).isEqualTo("other");
    offer(otherWorker, 2, "successor");
    assertThat(takeWhileBusy(1)).containsExactly("own");
  }
}
