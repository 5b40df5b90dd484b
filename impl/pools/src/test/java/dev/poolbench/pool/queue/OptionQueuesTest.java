package dev.poolbench.pool.queue;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.task.WrappedTask;
import dev.poolbench.queue.TaskQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The queues that {@code getQueue()} gives when an option is on, beside the plain one. */
@Timeout(60)
@ParameterizedClass
@ValueSource(strings = {"plain", "unwrapping", "ordered"})
class OptionQueuesTest extends PoolFixture {
  private record Task(String name) implements Runnable {
    @Override
    public void run() {}
  }

  private final Runnable a = new Task("a");
  private final Runnable b = new Task("b");
  private final ResizableQueue<Runnable> queue;

  OptionQueuesTest(String kind) {
    queue =
        switch (kind) {
          case "plain" -> new TaskQueue<>(1);
          case "unwrapping" ->
              new UnwrappingQueue(new TaskQueue<>(1), task -> new WrappedTask(task, task, null, 0));
          default ->
              new OrderedQueue<Runnable, String>(1, Object::toString, Comparator.naturalOrder());
        };
  }

  @Test
  void everyWayInAndOut_showsTheCallersTask_andKeepsTheBound() throws Exception {
    assertThat(queue.isEmpty()).isTrue();
    assertThat(Arrays.asList(queue.peek(), queue.poll(), queue.poll(1, MILLISECONDS)))
        .containsOnlyNulls();
    assertThat(List.of(queue.offer(a), queue.offer(b))).containsExactly(true, false);
    assertThat(queue.isEmpty()).isFalse();
    assertThat(List.of(queue.peek(), queue.poll())).containsExactly(a, a);
    assertThat(List.of(queue.offer(b, 0, DAYS), queue.offer(a, 1, MILLISECONDS)))
        .containsExactly(true, false);
    assertThat(queue.poll(0, DAYS)).isSameAs(b);
    queue.put(a);
    assertThat(List.of(queue.remove(b), queue.remove(a))).containsExactly(false, true);

    queue.setCapacity(3);
    queue.addAll(List.of(a, b));
    assertThat(List.of(queue.size(), queue.remainingCapacity(), queue.getCapacity()))
        .containsExactly(2, 1, 3);
    assertThat(queue.stream()).containsExactly(a, b);
    assertThat(queue.take()).isSameAs(a);
    assertThat(queue.drainTo(new ArrayList<>())).isOne();
  }

  @Test
  void take_waitsForAnOffer() throws Exception {
    Future<Runnable> taker = waiting(queue::take);
    queue.add(a);

    assertThat(taker.get()).isSameAs(a);
  }

  static Stream<Named<Consumer<ResizableQueue<Runnable>>>> waysToMakeRoom() {
    return Stream.of(
        named("poll", Queue::poll),
        named("remove", queue -> queue.remove(queue.peek())),
        named("removeIf", queue -> queue.removeIf(new Task("a")::equals)),
        named("setCapacity", queue -> queue.setCapacity(2)));
  }

  @ParameterizedTest
  @MethodSource("waysToMakeRoom")
  void put_waitsForRoom(Consumer<ResizableQueue<Runnable>> makeRoom) throws Exception {
    queue.add(a);
    Future<Runnable> putter =
        waiting(
            () -> {
              queue.put(b);
              return b;
            });
    makeRoom.accept(queue);

    assertThat(putter.get()).isIn(queue);
  }

  @Test
  void iterator_removesATaskWhoseKeyHasChanged_andNoOther() {
    List<AtomicInteger> ranks = IntStream.range(0, 7).mapToObj(AtomicInteger::new).toList();
    Queue<AtomicInteger> ordered =
        new OrderedQueue<AtomicInteger, AtomicInteger>(
            7, rank -> rank, Comparator.comparing(AtomicInteger::get));
    ordered.addAll(ranks);
    ranks.get(0).set(9);

    ordered.removeIf(rank -> rank.get() == 9);

    assertThat(ordered).containsExactlyElementsOf(ranks.subList(1, 7));
  }

  private static Future<Runnable> waiting(Callable<Runnable> operation) {
    FutureTask<Runnable> outcome = new FutureTask<>(operation);
    Thread thread = new Thread(outcome);
    thread.setDaemon(true);
    thread.start();
    eventually(() -> thread.getState() == Thread.State.WAITING);
    return outcome;
  }
}
