package dev.poolbench.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What waiters and racing removals ask of the store, which its queue does not show. */
class LanesTest {
  private final Lanes<String> lanes = new Lanes<>(3, 2, 2);

  @Test
  void fullStore_hasNoRoom_untilAnItemLeaves() {
    Stream.of("a", "b", "c").forEach(lanes::offer);
    assertThat(lanes.mayHaveRoom()).isFalse();

    lanes.poll();
    assertThat(lanes.mayHaveRoom()).isTrue();
  }

  @Test
  void progress_countsTheItemsThatWereTaken() {
    Stream.of("a", "b", "c").forEach(lanes::offer);
    lanes.poll();
    lanes.poll();

    assertThat(lanes.progress()).isEqualTo(2);
  }

  @Test
  void itemThatWasTakenAfterItWasSeen_isNotRemovedToo() {
    lanes.offer("a");
    Cursor.Position<String> seen = lanes.cursor().next(null);
    lanes.poll();

    assertThat(lanes.remove(seen)).isFalse();
  }

  @Test
  void emptyLane_givesItsPosition_alsoAtTheEndOfASegment() {
    Slots<String> lane = new Slots<>(9, 2);

    for (int position = 1; position <= 5; position++) {
      lane.offer("item");
      assertThat(lane.endIfEmpty()).isNegative();
      lane.poll();
      assertThat(lane.endIfEmpty()).isEqualTo(position);
    }
  }

  @Test
  void segmentThatTheHeadHasEntered_cannotMove() {
    Segment entered = new Segment(0, 2).enter();

    assertThat(entered.moveTo(new Segment(0, 2), 0)).isFalse();
  }
}
