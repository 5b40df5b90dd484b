package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.poolbench.internal.PaddedLong;
import dev.poolbench.queue.Cursor.Position;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps that only a race, or a clock, would show from outside. */
class SlotsTest {
  private final Slots<String> slots = new Slots<>(3, 4);

  @Test
  void itemThatWasTakenAfterItWasSeen_isNotRemovedToo() {
    slots.offer("a");
    Position<String> seen = slots.cursor().next(null);
    slots.poll();

    assertThat(slots.remove(seen)).isFalse();
  }

  @Test
  void itemThatMovedAfterItWasSeen_isRemovedFromItsNewSlot_once() {
    Slots<String> many = new Slots<>(100, 2);
    Stream.generate(() -> "same").limit(12).forEach(many::offer);
    Cursor<String> cursor = many.cursor();
    List<Position<String>> seen = Stream.generate(() -> cursor.next(null)).limit(12).toList();
    Stream.of(2, 4, 5, 6, 8, 9).map(seen::get).forEach(many::remove);
    assertThat(seen.get(7).segment().movedTo()).isNotNull();

    assertThat(Stream.of(2, 6, 7, 7, 3).map(seen::get).map(many::remove))
        .containsExactly(false, false, true, false, true);
    assertThat(many.size()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "3, 0", "4, 0"})
  void onlyALowerCapacity_spendsTheSlotThatAnOfferMayBeAimingAt(int capacity, int nextIndex) {
    slots.setCapacity(capacity);
    slots.offer("a");

    assertThat(slots.cursor().next(null).index()).isEqualTo(nextIndex);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void offerThatFindsNoRoomDuringAnEdit_countsAgainAfterIt(boolean roomIsMade) throws Exception {
    List.of("a", "b", "c").forEach(slots::offer);
    StampedLock edits = (StampedLock) field("editLock");
    long edit = edits.writeLock();
    Call<Boolean> offer = Call.start(() -> slots.offer("d"));
    await()
        .pollInterval(Duration.ofMillis(1))
        .until(() -> offer.thread().getState() == Thread.State.WAITING);

    if (roomIsMade) {
      slots.poll();
    }
    edits.unlockWrite(edit);

    assertThat(offer.result()).isEqualTo(roomIsMade);
    assertThat(edits.isReadLocked()).isFalse();
  }

  @Test
  void hints_keepUp_andSpentSlotsAreCountedOnlyWhenTheQueueLooksFull() throws Exception {
    for (int i = 0; i < 6; i++) {
      slots.offer("a");
      slots.poll();
    }
    assertThat(List.of(hint("tailHint"), hint("headHint"), hint("goneHint")))
        .containsExactly(6L, 6L, 3L);

    slots.setCapacity(1);
    assertThat(hint("tailHint")).isEqualTo(7);
  }

  @Test
  void headHint_keepsUpWithReaders_althoughEachSlotThatTheyWouldReportIsAHole() {
    Slots<Integer> many = new Slots<>(100, 128);
    IntStream.range(0, 100).forEach(many::offer);
    IntStream.of(15, 31, 47).forEach(item -> many.remove(many.cursor().next(item)));
    Waiters nobody = new Waiters(Waiters.Order.OLDEST_FIRST, () -> false);

    IntStream.range(0, 50).forEach(any -> new SlotPoller<>(many, nobody, nobody).poll());

    assertThat(many.progress()).isGreaterThan(50 - SlotRange.SLOTS_PER_REPORT);
  }

  @Test
  void segment_saysWhichOfTwoRivalsWon() {
    Segment segment = new Segment(10, 2);
    assertThat(Stream.generate(() -> segment.link(null, new Segment(12, 2))).limit(2))
        .containsExactly(true, false);
    assertThat(Stream.generate(() -> segment.punch(0, null)).limit(2)).containsExactly(true, false);

    segment.punch(segment.indexOf(11), null);

    assertThat(segment.skipHoles(0)).isEqualTo(2);
  }

  private long hint(String name) throws Exception {
    return ((PaddedLong) field(name)).get();
  }

  private Object field(String name) throws Exception {
    Field field = Slots.class.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(slots);
  }
}
