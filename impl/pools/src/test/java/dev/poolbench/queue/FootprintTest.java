package dev.poolbench.queue;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A queue's memory follows its items: not its capacity, nor its past. */
@ParameterizedClass
@EnumSource(Kind.class)
class FootprintTest {
  private static final int MANY = 100_000;

  /** A few segments' worth. */
  private static final int SMALL = 1_000;

  private final WaitingQueue<Object> queue;

  FootprintTest(Kind kind) {
    queue = kind.create(1_000_000_000);
  }

  @Test
  void afterABacklogDrains_littleIsLeft() {
    assertThat(references(queue)).isLessThan(SMALL);
    queue.addAll(Collections.nCopies(MANY, "item"));
    assertThat(references(queue)).isBetween(MANY, MANY * 11 / 10);
    queue.clear();
    assertThat(references(queue)).isLessThan(SMALL);
  }

  @Test
  void removalsBehindAStuckHead_leaveLittle() {
    queue.add("stuck");
    for (int i = 0; i < MANY; i++) {
      queue.add("cancelled");
      queue.remove("cancelled");
    }
    assertThat(references(queue)).isLessThan(SMALL);
  }

  @Test
  void removalOfMostItems_leavesRoomOnlyForTheRest() {
    for (int i = 0; i < MANY; i++) {
      queue.add(i % 100 == 0 ? "kept" : "cancelled");
    }
    queue.removeIf("cancelled"::equals);
    assertThat(queue).hasSize(MANY / 100);
    assertThat(references(queue)).isLessThan(2 * MANY / 100 + SMALL);
  }

  @Test
  void threadsThatHaveSubmitted_leaveNothing() throws Exception {
    submitFromNewThreads(2 * Lanes.MOST_LANES);
    int afterAFew = references(queue);
    submitFromNewThreads(SMALL);
    assertThat(references(queue)).isLessThanOrEqualTo(afterAFew + SMALL / 2);
  }

  private void submitFromNewThreads(int threads) throws Exception {
    for (int i = 0; i < threads; i++) {
      Call.start(() -> queue.add("item")).result();
      queue.remove();
    }
  }

  @Test
  void resizingAnIdleQueue_leavesLittle() {
    for (int i = 0; i < MANY; i++) {
      queue.setCapacity(1 + i % 2);
    }
    assertThat(references(queue)).isLessThan(SMALL);
  }

  @Test
  void waitsThatTimeOut_leaveLittle() throws Exception {
    for (int i = 0; i < 2 * SMALL; i++) {
      assertThat(queue.poll(1_000, NANOSECONDS)).isNull();
    }
    assertThat(references(queue)).isLessThan(SMALL);
  }

  @Test
  void anIdleIterator_holdsNoLaterSegments() {
    queue.add("item");
    Iterator<Object> idle = queue.iterator();
    for (int i = 0; i < MANY; i++) {
      queue.add(queue.remove());
    }
    assertThat(references(idle)).isLessThan(SMALL);
  }

  /** Counts the reference fields and array slots that can be reached from an object. */
  private static int references(Object root) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Queue<Object> pending = new ArrayDeque<>(List.of(root));
    int count = 0;
    while (!pending.isEmpty()) {
      Object holder = pending.remove();
      if (seen.add(holder)) {
        Collection<?> held = heldBy(holder);
        count += held.size();
        held.stream().filter(Objects::nonNull).forEach(pending::add);
      }
    }
    return count;
  }

  private static List<Field> fieldsOf(Class<?> type) {
    return Stream.<Class<?>>iterate(type, it -> !it.getModule().isNamed(), Class::getSuperclass)
        .flatMap(it -> Stream.of(it.getDeclaredFields()))
        .toList();
  }

  private static Collection<?> heldBy(Object holder) {
    if (holder instanceof Object[] array) {
      return Arrays.asList(array);
    }
    if (holder instanceof AtomicReference<?> reference) {
      return Arrays.asList(reference.get());
    }
    if (holder instanceof AtomicReferenceArray<?> array) {
      return IntStream.range(0, array.length()).mapToObj(array::get).toList();
    }
    if (holder.getClass().getModule().isNamed()) {
      return holder instanceof Collection<?> items ? items : new ArrayList<>();
    }
    List<Object> held = new ArrayList<>();
    for (Field field : fieldsOf(holder.getClass())) {
      if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        try {
          held.add(field.get(holder));
        } catch (IllegalAccessException e) {
          throw new LinkageError(field.toString(), e);
        }
      }
    }
    return held;
  }
}
