package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.internal.Poller;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** For one thread, either queue is a plain bounded FIFO. */
class ModelTest {
  @ParameterizedTest
  @CsvSource({
    "TASK, 1, 20",
    "TASK, 2, 20",
    "TASK, 5, 20",
    "TASK, 128, 20",
    "TASK, 64, 400",
    "LANES, 2, 20"
  })
  void randomCalls_matchASimpleModel(Kind kind, int segmentLength, int mostCapacity) {
    Random random = new Random(segmentLength);
    int capacity = 10;
    WaitingQueue<Integer> actual = kind.create(capacity, segmentLength);
    Poller<Integer> poller = actual.newPoller(new Thread(() -> {}));
    Queue<Integer> model = new ArrayDeque<>();
    Iterator<Integer> slow = Collections.emptyIterator();
    int lastShown = -1;
    for (int item = 0; item < 20_000; item++) {
      switch (random.nextInt(20)) {
        case 0 -> assertThat(actual.poll()).isEqualTo(model.poll());
        case 1 -> assertThat(poller.poll()).isEqualTo(model.poll());
        case 2, 3, 4, 5, 6 -> {
          Integer any =
              model.stream().skip(random.nextInt(model.size() + 1)).findFirst().orElse(-1);
          assertThat(actual.remove(any)).isEqualTo(model.remove(any));
        }
        case 7 -> {
          capacity = mostCapacity / 2 + random.nextInt(mostCapacity / 2);
          actual.setCapacity(capacity);
        }
        case 8 -> {
          if (!slow.hasNext()) {
            slow = actual.iterator();
            lastShown = -1;
          } else {
            int before = lastShown;
            int shown = slow.next();
            assertThat(shown).isGreaterThan(before);
            assertThat(model).as("passed over").noneMatch(held -> held > before && held < shown);
            lastShown = shown;
            if (random.nextBoolean()) {
              slow.remove();
              model.remove(shown);
            }
          }
        }
        default ->
            assertThat(actual.offer(item)).isEqualTo(model.size() < capacity && model.add(item));
      }
      assertThat(actual.toArray()).isEqualTo(model.toArray());
      assertThat(actual.size()).isEqualTo(model.size());
      assertThat(actual.remainingCapacity()).isEqualTo(Math.max(0, capacity - model.size()));
    }
  }
}
