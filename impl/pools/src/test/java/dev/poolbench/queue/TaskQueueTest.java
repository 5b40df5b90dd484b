package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskQueueTest {
  private final TaskQueue<Integer> queue = new TaskQueue<>(Integer.MAX_VALUE, 2);

  @Test
  void badArguments_areRefusedAndChangeNothing() {
    queue.add(1);
    assertThatIllegalArgumentException().isThrownBy(() -> new TaskQueue<>(0));
    assertThatIllegalArgumentException().isThrownBy(() -> queue.setCapacity(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> queue.drainTo(queue));
    assertThatNullPointerException().isThrownBy(() -> queue.drainTo(null));
    assertThatNullPointerException().isThrownBy(() -> queue.put(null));
    assertThat(queue).containsExactly(1);
    assertThat(queue.remainingCapacity()).isEqualTo(Integer.MAX_VALUE);
  }

  @Test
  void drainTo_movesTheOldestUpToItsLimit() {
    queue.addAll(List.of(1, 2, 3, 4, 5));
    List<Integer> sink = new ArrayList<>();
    assertThat(queue.drainTo(sink, -1)).isZero();
    assertThat(queue.drainTo(sink, 3)).isEqualTo(3);
    assertThat(queue.drainTo(sink)).isEqualTo(2);
    assertThat(sink).containsExactly(1, 2, 3, 4, 5);
  }

  @Test
  void iterator_leftBehindByPolls_resumesAtTheHeadAndRemovesNoOtherItem() {
    queue.addAll(List.of(1, 2, 3, 4, 5, 6, 1));
    Iterator<Integer> items = queue.iterator();
    assertThat(items.next()).isEqualTo(1);
    queue.drainTo(new ArrayList<>(), 5);
    items.remove();
    assertThat(items).toIterable().containsExactly(2, 6, 1);
    assertThat(queue).containsExactly(6, 1);
  }

  @Test
  @SuppressWarnings("ModifySourceCollectionInStream")
  void stream_overAChangingQueue_doesNotFail() {
    queue.addAll(List.of(1, 2, 3, 4, 5, 6));
    assertThat(queue.stream().peek(item -> queue.remove(6)).toArray())
        .containsExactly(1, 2, 3, 4, 5);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 128})
  void randomCalls_matchASimpleModel(int segmentLength) {
    Random random = new Random(segmentLength);
    int capacity = 10;
    TaskQueue<Integer> actual = new TaskQueue<>(capacity, segmentLength);
    Queue<Integer> model = new ArrayDeque<>();
    for (int step = 0; step < 20_000; step++) {
      Integer item = random.nextInt(6);
      switch (random.nextInt(8)) {
        case 0 -> assertThat(actual.poll()).isEqualTo(model.poll());
        case 1, 2 -> assertThat(actual.remove(item)).isEqualTo(model.remove(item));
        case 3 -> {
          capacity = 1 + random.nextInt(20);
          actual.setCapacity(capacity);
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
