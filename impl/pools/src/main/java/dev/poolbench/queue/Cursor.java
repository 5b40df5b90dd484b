package dev.poolbench.queue;

import org.jspecify.annotations.Nullable;

/** Walks a queue's items, and says where it saw each. */
interface Cursor<E> {
  /** An item and the slot that held it. */
  record Position<E>(E item, SegmentChain chain, Segment segment, int index) {}

  /**
   * The next item that equals the one wanted, or the next of any kind if that is null. Null if
   * there is none beyond the cursor.
   */
  @Nullable Position<E> next(@Nullable Object wanted);
}
