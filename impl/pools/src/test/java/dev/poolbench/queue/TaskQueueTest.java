package dev.poolbench.queue;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.testing.SerializableTester;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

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
  void fromACollection_isUnbounded_asLinkedBlockingQueueIs() {
    List<Integer> items = List.of(3, 1, 2);

    assertThat(new TaskQueue<>(items)).containsExactlyElementsOf(new LinkedBlockingQueue<>(items));
    assertThat(new TaskQueue<>(items).getCapacity()).isEqualTo(Integer.MAX_VALUE);
    assertThatNullPointerException().isThrownBy(() -> new TaskQueue<>(Arrays.asList(1, null)));
  }

  @Test
  void serialized_keepsItsItemsAndABoundBelowThem() throws Exception {
    queue.addAll(List.of(1, 2, 3));
    queue.setCapacity(2);

    TaskQueue<Integer> copy = SerializableTester.reserialize(queue);

    assertThat(copy.getCapacity()).isEqualTo(2);
    Call<Boolean> putter = Call.parked(() -> copy.offer(4, 1, DAYS));
    assertThat(List.of(copy.take(), copy.take())).containsExactly(1, 2);
    assertThat(putter.result()).isTrue();
    assertThat(copy).containsExactly(3, 4);
    assertThat(queue).containsExactly(1, 2, 3);
  }

  @Test
  void serialized_withAnItemThatRefersBack_keepsTheCycle() {
    TaskQueue<AtomicReference<Object>> cyclic = new TaskQueue<>();
    cyclic.add(new AtomicReference<>(cyclic));

    TaskQueue<AtomicReference<Object>> copy = SerializableTester.reserialize(cyclic);

    assertThat(copy.element().get()).isSameAs(copy);
  }

  @Test
  void serialized_withItsCapacityDamaged_isRefused() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          @Override
          public void writeInt(int capacity) throws IOException {
            super.writeInt(0);
          }
        }) {
      out.writeObject(queue);
    }

    assertThatThrownBy(
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))::readObject)
        .isInstanceOf(InvalidObjectException.class);
  }

  @Test
  @SuppressWarnings("CollectionIncompatibleType")
  void remove_ofAnItemThatIsTakenAsItIsCompared_isFalse() {
    queue.add(1);
    Object anything =
        new Object() {
          @Override
          public boolean equals(Object item) {
            return queue.poll() != null;
          }

          @Override
          public int hashCode() {
            return 0;
          }
        };

    assertThat(queue.remove(anything)).isFalse();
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
}
