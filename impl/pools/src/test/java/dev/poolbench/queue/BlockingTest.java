package dev.poolbench.queue;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.poolbench.internal.Poller;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
@ParameterizedClass
@EnumSource(Kind.class)
class BlockingTest {
  private final Kind kind;
  private final WaitingQueue<String> queue;

  BlockingTest(Kind kind) {
    this.kind = kind;
    queue = kind.create(1);
  }

  @Test
  void take_onEmptyQueue_waitsForAnOffer() throws Exception {
    Call<String> taker = Call.parked(queue::take);
    queue.add("a");
    assertThat(taker.result()).isEqualTo("a");
  }

  @Test
  void take_afterAStrayUnpark_keepsWaiting() throws Exception {
    Call<String> taker = Call.parked(queue::take);
    LockSupport.unpark(taker.thread());
    queue.add("a");
    assertThat(taker.result()).isEqualTo("a");
  }

  static Stream<Named<Consumer<WaitingQueue<String>>>> waysToMakeRoom() {
    return Stream.of(
        named("poll", WaitingQueue::poll),
        named("a worker's poll", queue -> queue.newPoller(new Thread(() -> {})).poll()),
        named("remove", queue -> queue.remove("a")),
        named("removeIf", queue -> queue.removeIf("a"::equals)),
        named("drainTo", queue -> queue.drainTo(new ArrayList<>(), 1)),
        named("setCapacity", queue -> queue.setCapacity(2)));
  }

  @ParameterizedTest
  @MethodSource("waysToMakeRoom")
  void put_onFullQueue_waitsForRoom(Consumer<WaitingQueue<String>> makeRoom) throws Exception {
    queue.add("a");
    Call<String> putter = Call.parkedPut(queue, "b");
    makeRoom.accept(queue);
    putter.result();
    assertThat(List.copyOf(queue)).endsWith("b");
  }

  @Test
  void timedCalls_thatCannotProceed_waitTheirWholeTime() throws Exception {
    long start = System.nanoTime();
    assertThat(queue.poll(20, MILLISECONDS)).isNull();
    queue.add("a");
    assertThat(queue.offer("b", 20, MILLISECONDS)).isFalse();
    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(40));
    assertThat(queue).containsExactly("a");
  }

  @ParameterizedTest
  @ValueSource(longs = {Long.MIN_VALUE, -1, 0, 1})
  void timedCalls_withNoTimeToWait_tryOnce(long nanos) throws Exception {
    assertThat(queue.poll(nanos, NANOSECONDS)).isNull();
    assertThat(queue.offer("a", nanos, NANOSECONDS)).isTrue();
    assertThat(queue.offer("b", nanos, NANOSECONDS)).isFalse();
    assertThat(queue.poll(nanos, NANOSECONDS)).isEqualTo("a");
  }

  @Test
  void waitingTakers_whenInterrupted_throwAndLeaveTheItemToOthers() throws Exception {
    Call<String> patient = Call.parked(queue::take);
    assertInterruptible(queue::take);
    assertInterruptible(() -> queue.poll(1, DAYS));
    queue.add("a");
    assertThat(patient.result()).isEqualTo("a");
  }

  @Test
  void waitingPutters_whenInterrupted_throwAndAddNothing() {
    queue.add("a");
    assertInterruptible(() -> queue.offer("b", 1, DAYS));
    assertInterruptible(
        () -> {
          queue.put("c");
          return null;
        });
    assertThat(queue).containsExactly("a");
  }

  @Test
  void blockingCalls_withTheFlagSet_throwAndClearIt() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> queue.put("a")).isInstanceOf(InterruptedException.class);
    assertThat(queue.offer("b")).isTrue();
    Thread.currentThread().interrupt();
    assertThatThrownBy(queue::take).isInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isFalse();
    assertThat(queue).containsExactly("b");
  }

  @Test
  void takers_wakeNewestFirst() throws Exception {
    List<Call<String>> takers = Stream.generate(() -> Call.parked(queue::take)).limit(4).toList();
    for (int i = takers.size() - 1; i >= 0; i--) {
      queue.add("item " + i);
      assertThat(takers.get(i).result()).isEqualTo("item " + i);
    }
  }

  @Test
  void putters_wakeOldestFirst() throws Exception {
    queue.add("first");
    List<Call<String>> putters =
        Stream.of("a", "b", "c").map(item -> Call.parkedPut(queue, item)).toList();
    queue.remove();
    for (Call<String> putter : putters) {
      assertThat(putter.result()).isEqualTo(queue.remove());
    }
  }

  @Test
  void aBurst_wakesATakerForEveryItem() throws Exception {
    queue.setCapacity(8);
    List<Call<String>> takers = Stream.generate(() -> Call.parked(queue::take)).limit(8).toList();
    takers.forEach(taker -> queue.add("a"));
    for (Call<String> taker : takers) {
      assertThat(taker.result()).isEqualTo("a");
    }
  }

  @Test
  void capacity_setBelowTheSize_dropsNothingAndAdmitsNothing() throws Exception {
    queue.setCapacity(3);
    queue.addAll(List.of("a", "b", "c"));
    queue.setCapacity(1);
    assertThat(queue.remainingCapacity()).isZero();
    assertThat(queue.offer("refused")).isFalse();

    Call<String> putter = Call.parkedPut(queue, "d");
    assertThat(List.of(queue.take(), queue.take())).containsExactly("a", "b");
    assertThat(queue).containsExactly("c");
    assertThat(queue.take()).isEqualTo("c");
    putter.result();
    assertThat(queue).containsExactly("d");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, Integer.MAX_VALUE})
  void manyProducersAndConsumers_passEachItemOnceAndInOrder(int capacity) throws Exception {
    int threads = 3;
    int each = 10_000;
    WaitingQueue<Integer> numbers = kind.create(capacity, 4);
    List<Call<List<Integer>>> consumers = new ArrayList<>();
    for (int t = 0; t < threads; t++) {
      int producer = t;
      Call.start(
          () -> {
            for (int i = 0; i < each; i++) {
              numbers.put(i * threads + producer);
            }
            return null;
          });
      consumers.add(Call.start(() -> takeMany(numbers, each)));
    }
    List<Integer> all = new ArrayList<>();
    for (Call<List<Integer>> consumer : consumers) {
      List<Integer> taken = consumer.result();
      for (int t = 0; t < threads; t++) {
        int producer = t;
        assertThat(taken.stream().filter(n -> n % threads == producer)).isSorted();
      }
      all.addAll(taken);
    }
    assertThat(all.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, threads * each).boxed().toList());
  }

  private static List<Integer> takeMany(WaitingQueue<Integer> numbers, int count)
      throws InterruptedException {
    List<Integer> taken = new ArrayList<>();
    Poller<Integer> poller = numbers.newPoller(new Thread(() -> {}));
    while (taken.size() < count) {
      // As a worker does, but with a plain take now and then.
      Integer polled = taken.size() % 7 == 0 ? null : poller.poll();
      taken.add(polled != null ? polled : numbers.take());
    }
    return taken;
  }

  private static void assertInterruptible(Callable<?> operation) {
    Call<?> call = Call.parked(operation);
    call.thread().interrupt();
    assertThatThrownBy(call::result).hasCauseInstanceOf(InterruptedException.class);
  }
}
