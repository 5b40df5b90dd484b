package dev.poolbench.queue;

import org.jspecify.annotations.Nullable;

/** Walks a queue's items from oldest to newest, and remembers where it saw the last one. */
final class Cursor<E> {
  /** An item and the slot that held it. */
  record Sighting<E>(E item, Segment segment, int index) {}

  private final SegmentChain chain;
  private Segment segment;
  private int index;

  Cursor(SegmentChain chain, Segment segment, int index) {
    this.chain = chain;
    this.segment = segment;
    this.index = index;
  }

  /** The next item, or null if, at some moment in this call, none lay beyond the cursor. */
  @SuppressWarnings("unchecked")
  @Nullable Sighting<E> next() {
    while (true) {
      while (index < segment.length()) {
        Object content = segment.get(index);
        if (content == null) {
          return null;
        }
        index++;
        if (!Segment.isSpent(content)) {
          return new Sighting<>((E) content, segment, index - 1);
        }
      }
      Segment next = chain.after(segment);
      if (next == null) {
        return null;
      }
      segment = next;
      index = 0;
    }
  }
}
