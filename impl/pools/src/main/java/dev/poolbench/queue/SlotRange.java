package dev.poolbench.queue;

import dev.poolbench.internal.PaddedLong;
import org.jspecify.annotations.Nullable;

/**
 * Slots of one segment that one worker goes through. It keeps its own place, so workers share only
 * the slots' cache line, and not that of the head's position as well.
 */
@SuppressWarnings("NullAway.Init") // The first range is empty, so it needs no slots.
class SlotRange<E> {
  // Invariant: the head has entered the segment, and every slot before `index` is spent. Both stay
  // true for ever, however long the worker is away. So an item at `index` is the first of its FIFO,
  // and the CAS that takes it is the same step as in any other poll.

  /** Slots in a cache line. Others who start from the shared position scan about so many. */
  static final int SLOTS_PER_REPORT = 16;

  private Segment segment;
  private int index;
  private int limit;

  /**
   * The position that all consumers of these slots share. Slots names the partner of its release.
   */
  private PaddedLong headHint;

  private boolean inWorkersLane;
  private boolean endsAtOwnOffer;

  final void start(
      Segment segment, int index, int limit, PaddedLong headHint, boolean inWorkersLane) {
    this.segment = segment;
    this.index = index;
    this.limit = limit;
    this.headHint = headHint;
    this.inWorkersLane = inWorkersLane;
    endsAtOwnOffer = false;
  }

  /** Takes the first item. Null at an empty slot, and once the range has ended. */
  @SuppressWarnings("unchecked")
  final @Nullable E next() {
    Segment here = segment;
    for (int i = index; i < limit; i++) {
      Object content = here.get(i);
      if (content == null) {
        index = i;
        return null;
      }
      if (Segment.isSpent(content)) {
        continue;
      }
      if (!here.take(i, content)) {
        backOff();
        break;
      }
      index = i + 1;
      if (index % SLOTS_PER_REPORT == 0) {
        headHint.setRelease(here.base + index);
      }
      return (E) content;
    }
    end();
    return null;
  }

  private void backOff() {
    if (inWorkersLane) {
      // The loser has a lane of its own, which it may soon fill.
      Backoff.afterLoss(1);
    } else {
      Backoff.whileTheWinnerIsFast(headHint, SLOTS_PER_REPORT);
    }
  }

  final void endAtOwnOffer() {
    endsAtOwnOffer = true;
  }

  /** Called on the worker's own thread. */
  final void noteOwnOffer() {
    if (endsAtOwnOffer) {
      end();
    }
  }

  final void end() {
    limit = 0;
  }

  final void keepOnlyTheFirst() {
    limit = index + 1;
  }

  /** If not, a null from {@link #next} showed that the FIFO was empty. */
  final boolean hasEnded() {
    return limit == 0;
  }

  /** Whether the slot after the first is empty. False if that slot is in another segment. */
  final boolean hasOneItemAtMost() {
    return index + 1 < segment.length() && segment.get(index + 1) == null;
  }
}
