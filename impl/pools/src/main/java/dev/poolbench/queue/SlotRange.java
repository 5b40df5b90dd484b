package dev.poolbench.queue;

import dev.poolbench.internal.PaddedLong;

/**
 * Slots of one segment that one consumer goes through, from {@code index} to before {@code limit}.
 */
@SuppressWarnings("NullAway.Init") // The first range is empty, so it needs no slots.
class SlotRange {
  /** Slots in a cache line. Others who start from the shared position scan about so many. */
  static final int SLOTS_PER_REPORT = 16;

  Segment segment;
  int index;
  int limit;

  /** The position that all consumers of these slots share. */
  PaddedLong headHint;

  /** For a store with lanes: which one the range is in, or -1 before the first. */
  int place = -1;

  void start(Segment segment, int index, int limit, PaddedLong headHint) {
    this.segment = segment;
    this.index = index;
    this.limit = limit;
    this.headHint = headHint;
  }
}
