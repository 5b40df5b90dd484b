package dev.poolbench.queue;

import org.jspecify.annotations.Nullable;

/** Walks one chain of slots from oldest to newest. */
final class SlotCursor<E> implements Cursor<E> {
  private final SegmentChain chain;
  private Segment segment;
  private int index;

  SlotCursor(SegmentChain chain, Segment segment, int index) {
    this.chain = chain;
    this.segment = segment;
    this.index = index;
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable Position<E> next(@Nullable Object wanted) {
    while (true) {
      // A segment that has moved still shows items that have since left its copy.
      for (Segment copy = segment.movedTo(); copy != null; copy = segment.movedTo()) {
        index = segment.indexInCopy(index);
        segment = copy;
      }
      Segment here = segment;
      int i = index;
      while (i < here.length()) {
        Object content = here.get(i);
        if (content == null) {
          index = i;
          return null;
        }
        if (Segment.isSpent(content)) {
          i = here.skipHoles(i + 1);
        } else if (wanted == null || wanted.equals(content)) {
          index = i + 1;
          return new Position<>((E) content, chain, here, i);
        } else {
          i++;
        }
      }
      Segment next = chain.after(here);
      if (next == null) {
        index = i;
        return null;
      }
      segment = next;
      index = 0;
    }
  }
}
