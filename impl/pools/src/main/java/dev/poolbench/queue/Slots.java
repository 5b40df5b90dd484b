package dev.poolbench.queue;

import dev.poolbench.internal.PaddedLong;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** The non-blocking half of {@link TaskQueue}: a bounded, linearizable FIFO over numbered slots. */
final class Slots<E> {
  // Invariant: the slots that are not empty form a prefix, and so do the spent ones but for holes.
  // An offer fills the first empty slot and a poll spends the first item, each with one CAS, which
  // is its linearization point. No index is claimed ahead of its slot, so a stalled thread leaves
  // no gap that others must wait for or skip.
  //
  // The size is (first empty position) - gone, where gone = taken + holes only grows. So any old
  // value of gone can prove that there is room, but only a fresh one that there is none.
  //
  // Edits (removals and capacity changes) take several steps, under a lock. Polls, and offers that
  // find room, ignore it.

  private final SegmentChain chain;

  // Three lower bounds. Racing writers can move one backwards, which costs a short rescan or a
  // recount but never correctness, so none needs a CAS.
  /** No slot before this position is empty. */
  private final PaddedLong tailHint = new PaddedLong();

  /** Every slot before this position is spent. */
  private final PaddedLong headHint = new PaddedLong();

  /** At least this many slots are spent. Keeps producers off the consumers' cache line. */
  private final PaddedLong goneHint = new PaddedLong();

  // Written only under the write lock.
  private final StampedLock editLock = new StampedLock();
  private volatile int capacity;
  private volatile long holes;
  private long sweepableSlots;

  Slots(int capacity, int segmentLength) {
    this.capacity = capacity;
    this.chain = new SegmentChain(segmentLength);
  }

  boolean offer(E item) {
    int losses = 0;
    for (Segment segment = chain.tail(); ; segment = chain.advanceTail(segment)) {
      for (int i = segment.indexOf(tailHint.get()); i < segment.length(); i++) {
        // Only a lost CAS is a collision. A hint that racing writers moved back is not.
        if (segment.get(i) != null) {
          continue;
        }
        long position = segment.base + i;
        // Checked again for each slot: losing the CAS means that the queue grew or its bound fell.
        if (!hasRoomAt(position)) {
          return false;
        }
        if (segment.fill(i, item)) {
          tailHint.setRelease(position + 1);
          return true;
        }
        Backoff.afterLoss(++losses);
        i = Math.max(i, segment.indexOf(tailHint.get()) - 1);
      }
    }
  }

  @Nullable E poll() {
    return first(/* take= */ true);
  }

  @Nullable E peek() {
    return first(/* take= */ false);
  }

  @SuppressWarnings("unchecked")
  private @Nullable E first(boolean take) {
    int losses = 0;
    for (Segment segment = chain.head(); segment != null; segment = chain.advanceHead(segment)) {
      for (int i = segment.indexOf(headHint.get()); i < segment.length(); i++) {
        Object content = segment.get(i);
        if (content == null) {
          return null;
        }
        if (Segment.isSpent(content)) {
          continue;
        }
        if (!take) {
          return (E) content;
        }
        if (segment.take(i, content)) {
          headHint.setRelease(segment.base + i + 1);
          return (E) content;
        }
        Backoff.afterLoss(++losses);
        i = Math.max(i, segment.indexOf(headHint.get()) - 1);
      }
    }
    return null;
  }

  /** Exact at rest. Under races it errs low, unless an edit is under way. */
  int size() {
    long end = end();
    return (int) Math.max(0, Math.min(end - gone(), Integer.MAX_VALUE));
  }

  int capacity() {
    return capacity;
  }

  void setCapacity(int newCapacity) {
    long stamp = editLock.writeLock();
    try {
      boolean lowered = newCapacity < capacity;
      capacity = newCapacity;
      if (lowered) {
        // An offer that has passed the old bound is aiming at the first empty slot. Spending that
        // slot makes it check again, so it cannot land after this call returns.
        punchFirstEmptySlot();
      }
    } finally {
      editLock.unlockWrite(stamp);
    }
  }

  /** Removes an item from the slot where it was seen. False if it has left since. */
  boolean remove(Segment segment, int index, E item) {
    long stamp = editLock.writeLock();
    try {
      return punch(segment, index, item);
    } finally {
      editLock.unlockWrite(stamp);
    }
  }

  Cursor<E> cursor() {
    Segment head = chain.head();
    return new Cursor<>(chain, head, head.indexOf(headHint.get()));
  }

  private boolean hasRoomAt(long position) {
    if (position - goneHint.get() < capacity) {
      return true;
    }
    long stamp = editLock.tryOptimisticRead();
    if (recountFindsRoomAt(position)) {
      return true;
    }
    // "Full" stands only if no edit overlapped the count. Others may already have seen a removed
    // item gone that is not counted yet, or an offer under the old bound may be about to land.
    if (editLock.validate(stamp)) {
      return false;
    }
    stamp = editLock.readLock();
    try {
      return recountFindsRoomAt(position);
    } finally {
      editLock.unlockRead(stamp);
    }
  }

  private boolean recountFindsRoomAt(long position) {
    long gone = gone();
    goneHint.setRelease(gone);
    return position - gone < capacity;
  }

  /** How many slots are spent. */
  private long gone() {
    Segment segment = chain.head();
    while (true) {
      int i = segment.indexOf(headHint.get());
      while (i < segment.length() && Segment.isSpent(segment.get(i))) {
        i++;
      }
      Segment next = i < segment.length() ? null : chain.advanceHead(segment);
      if (next == null) {
        return segment.takenBelow(i) + holes;
      }
      segment = next;
    }
  }

  /** The position of the first empty slot. */
  private long end() {
    Segment segment = chain.tail();
    while (true) {
      int i = segment.indexOf(tailHint.get());
      while (i < segment.length() && segment.get(i) != null) {
        i++;
      }
      Segment next = i < segment.length() ? null : chain.after(segment);
      if (next == null) {
        return segment.base + i;
      }
      segment = next;
    }
  }

  private void punchFirstEmptySlot() {
    for (Segment segment = chain.tail(); ; segment = chain.advanceTail(segment)) {
      for (int i = segment.indexOf(tailHint.get()); i < segment.length(); i++) {
        if (punch(segment, i, null)) {
          tailHint.setRelease(segment.base + i + 1);
          return;
        }
      }
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // The caller holds the write lock.
  private boolean punch(Segment segment, int index, @Nullable E expected) {
    if (!segment.punch(index, expected)) {
      return false;
    }
    holes++;
    if (segment.isAllHoles()) {
      sweepableSlots += segment.length();
    }
    // A sweep visits every segment, so it waits until the waste outweighs the items.
    if (sweepableSlots > 0 && sweepableSlots >= size()) {
      chain.sweep();
      sweepableSlots = 0;
    }
    return true;
  }
}
