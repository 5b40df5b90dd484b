package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.poolbench.internal.Poller;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Three threads, each with a lane of its own, that act one at a time. */
@Timeout(60)
class LaneQueueTest {
  private static final int LANES = 4;

  private final LaneQueue<Integer> queue = new LaneQueue<>(Integer.MAX_VALUE, LANES, 512);
  private final List<ExecutorService> threads = Stream.of(0, 1, 2).map(this::inLane).toList();

  @SuppressWarnings("deprecation")
  private ExecutorService inLane(int lane) {
    return Executors.newSingleThreadExecutor(
        job ->
            Stream.generate(() -> new Thread(job))
                .filter(thread -> thread.getId() % LANES == lane)
                .findFirst()
                .orElseThrow());
  }

  private <T> T on(int thread, Callable<T> call) throws Exception {
    return threads.get(thread).submit(call).get();
  }

  @AfterEach
  void stop() {
    threads.forEach(ExecutorService::shutdown);
  }

  @Test
  void capacity_mustBePositive_andIsUnboundedUnlessGiven() {
    assertThatIllegalArgumentException().isThrownBy(() -> new LaneQueue<>(0));
    assertThat(new LaneQueue<>().getCapacity()).isEqualTo(Integer.MAX_VALUE);
  }

  @Test
  void randomCalls_keepEachThreadsOrder_andOneExactBound() throws Exception {
    Random random = new Random(1);
    List<Queue<Integer>> model =
        List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());
    Poller<Integer> poller = queue.newPoller(new Thread(() -> {}));
    for (int step = 0; step < 10_000; step++) {
      int size = model.stream().mapToInt(Queue::size).sum();
      assertThat(queue.size()).isEqualTo(size);
      assertThat(queue)
          .containsExactlyInAnyOrderElementsOf(model.stream().flatMap(Queue::stream).toList());
      int thread = random.nextInt(3);
      Integer item = 3 * step + thread;
      switch (random.nextInt(12)) {
        case 0, 1, 2 -> {
          Integer peeked = queue.peek();
          boolean plain = random.nextBoolean();
          Integer taken = plain ? queue.poll() : poller.poll();
          assertThat(taken).isEqualTo(size == 0 ? null : model.get(taken % 3).remove());
          assertThat(plain ? peeked : taken).isEqualTo(taken);
        }
        case 3 -> {
          Integer oldest = model.get(thread).poll();
          assertThat(queue.remove(oldest)).isEqualTo(oldest != null);
        }
        case 4 ->
            queue.setCapacity(random.nextInt(10) == 0 ? Integer.MAX_VALUE : 1 + random.nextInt(30));
        default ->
            assertThat(on(thread, () -> queue.offer(item)))
                .isEqualTo(size < queue.getCapacity() && model.get(thread).add(item));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itemBesideAFlood_waitsForOneVisitAtMost(boolean asAWorker) throws Exception {
    assertThat(takenBeforeALateItem(10 * Lanes.LONGEST_VISIT, asAWorker))
        .isBetween(Lanes.LONGEST_VISIT / 2, Lanes.LONGEST_VISIT);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itemBesideAShortLaneThatIsKeptFilled_waitsOnlyForWhatWasThere(boolean asAWorker)
      throws Exception {
    assertThat(takenBeforeALateItem(3, asAWorker)).isLessThanOrEqualTo(3);
  }

  /** A task that throws costs its worker's life. */
  @Test
  void workersThatEachTakeOneItem_stillServeEveryLane() throws Exception {
    for (int thread = 0; thread < 3; thread++) {
      List<Integer> flood = Collections.nCopies(1000, thread);
      on(thread, () -> queue.addAll(flood));
    }
    assertThat(Stream.generate(() -> queue.newPoller(new Thread(() -> {})).poll()).limit(3))
        .containsExactlyInAnyOrder(0, 1, 2);
  }

  @Test
  void poll_thatMakesRoomForAPutter_waitsForNoEdit() throws Exception {
    queue.setCapacity(1);
    queue.add(1);
    Call<Boolean> putter = Call.parked(() -> queue.offer(2, 1, TimeUnit.DAYS));
    StampedLock edits =
        (StampedLock)
            field(Lanes.class, "editLock").get(field(WaitingQueue.class, "store").get(queue));
    long edit = edits.writeLock();

    assertThat(Call.start(queue::poll).result()).isOne();

    edits.unlockWrite(edit);
    assertThat(putter.result()).isTrue();
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** The late item comes just as a visit to the busy lane has begun. */
  private int takenBeforeALateItem(int backlog, boolean asAWorker) throws Exception {
    Supplier<Integer> consumer =
        asAWorker ? queue.newPoller(new Thread(() -> {}))::poll : queue::poll;
    on(1, () -> queue.add(1));
    assertThat(consumer.get()).isOne();
    on(0, () -> queue.addAll(Collections.nCopies(backlog, 0)));
    List<Integer> taken = new ArrayList<>(List.of(consumer.get()));
    on(1, () -> queue.add(1));
    while (!taken.contains(1) && taken.size() < 10_000) {
      on(0, () -> queue.add(0));
      taken.add(consumer.get());
    }
    return taken.size() - 1;
  }
}
