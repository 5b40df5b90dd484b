package dev.poolbench.queue;

import dev.poolbench.internal.PaddedLong;
import dev.poolbench.queue.Cursor.Position;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** A bounded, linearizable FIFO over numbered slots: all of a {@link TaskQueue}, or one lane. */
final class Slots<E> extends SegmentChain implements Store<E> {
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
  //
  // It extends its chain, where it could hold one, because each hop costs a task about 1%.

  /** Whether this is a lane to which only workers offer. */
  final boolean isForWorkers;

  private final int segmentLength;

  // Three lower bounds. Racing writers can move one backwards, which costs a short rescan or a
  // recount but never correctness, so none needs a CAS. Each is written with release, which pairs
  // with the volatile read of whoever starts a scan from it, who then sees the slots that it skips
  // as filled or spent.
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
  private long holesAtLastCompaction;

  Slots(int capacity, int segmentLength) {
    this(capacity, segmentLength, /* isForWorkers= */ false);
  }

  Slots(int capacity, int segmentLength, boolean isForWorkers) {
    super(segmentLength);
    this.isForWorkers = isForWorkers;
    this.capacity = capacity;
    this.segmentLength = segmentLength;
  }

  @Override
  public boolean offer(E item) {
    Segment segment = tail();
    long position = tailHint.get();
    long index = position - segment.base;
    // Nearly always the hints are right, and this one step is all.
    if (index < 0 || index >= segment.length() || position - goneHint.get() >= capacity) {
      return offerAfterSearch(item, 0);
    }
    if (segment.fill((int) index, item)) {
      tailHint.setRelease(position + 1);
      return true;
    }
    Backoff.afterLoss(1);
    return offerAfterSearch(item, 1);
  }

  private boolean offerAfterSearch(E item, int losses) {
    for (Segment segment = tail(); ; segment = advanceTail(segment)) {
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

  @Override
  public @Nullable E poll() {
    return first(/* take= */ true);
  }

  @Override
  public @Nullable E peek() {
    return first(/* take= */ false);
  }

  @Override
  public boolean isEmpty() {
    return peek() == null;
  }

  @SuppressWarnings("unchecked")
  private @Nullable E first(boolean take) {
    int losses = 0;
    for (Segment segment = head(); segment != null; segment = advanceHead(segment)) {
      for (int i = segment.indexOf(headHint.get()); i < segment.length(); i++) {
        Object content = segment.get(i);
        if (content == null) {
          return null;
        }
        if (Segment.isSpent(content)) {
          i = segment.skipHoles(i + 1) - 1;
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

  @Override
  public boolean servesOwnItems() {
    return false;
  }

  /** Starts a range of at most so many slots at the head. False if there was no item. */
  boolean findRange(SlotRange<E> range, int most) {
    for (Segment segment = head(); segment != null; segment = advanceHead(segment)) {
      int i = firstUnspent(segment);
      if (i < segment.length()) {
        boolean found = segment.get(i) != null;
        // Pollers report late or, among holes, not at all. Each look for an item scans the rest.
        if (segment.base + i - headHint.get() > (found ? SlotRange.SLOTS_PER_REPORT - 1 : 0)) {
          headHint.setRelease(segment.base + i);
        }
        range.start(segment, i, i + Math.min(most, segment.length() - i), headHint, isForWorkers);
        return found;
      }
    }
    return false;
  }

  /**
   * The position of the first empty slot if no item lies before it, and otherwise -1. Two equal
   * positions show that there was no item in between.
   */
  long endIfEmpty() {
    Segment segment = head();
    while (true) {
      int i = firstUnspent(segment);
      if (i < segment.length()) {
        Object content = segment.get(i);
        if (!Segment.isSpent(content)) {
          return content == null ? segment.base + i : -1;
        }
      } else {
        Segment next = advanceHead(segment);
        if (next == null) {
          return segment.base + i;
        }
        segment = next;
      }
    }
  }

  private int firstUnspent(Segment segment) {
    int i = segment.indexOf(headHint.get());
    while (i < segment.length() && Segment.isSpent(segment.get(i))) {
      i = segment.skipHoles(i + 1);
    }
    return i;
  }

  @Override
  public long progress() {
    return headHint.get();
  }

  /** Cheaper than the size, and only a guess. */
  long backlog() {
    return tailHint.get() - headHint.get();
  }

  /** Exact at rest. Under races it errs low, unless an edit is under way. */
  @Override
  public int size() {
    long end = end();
    return (int) Math.max(0, Math.min(end - gone(), Integer.MAX_VALUE));
  }

  @Override
  public boolean mayHaveRoom() {
    return size() < capacity;
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public void setCapacity(int newCapacity) {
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

  @Override
  public boolean remove(Position<E> seen) {
    long stamp = editLock.writeLock();
    try {
      Segment segment = seen.segment();
      int index = seen.index();
      for (Segment copy = segment.movedTo(); copy != null; copy = segment.movedTo()) {
        // If it left before the move, the copy's slot belongs to the next item.
        if (Segment.isSpent(segment.get(index))) {
          return false;
        }
        index = segment.indexInCopy(index);
        segment = copy;
      }
      return punch(segment, index, seen.item());
    } finally {
      editLock.unlockWrite(stamp);
    }
  }

  @Override
  public Cursor<E> cursor() {
    Segment head = head();
    return new SlotCursor<>(this, head, head.indexOf(headHint.get()));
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
  long gone() {
    Segment segment = head();
    while (true) {
      int i = firstUnspent(segment);
      Segment next = i < segment.length() ? null : advanceHead(segment);
      if (next == null) {
        return segment.takenBelow(i) + holes;
      }
      segment = next;
    }
  }

  /** The position of the first empty slot. */
  long end() {
    Segment segment = tail();
    while (true) {
      int i = segment.indexOf(tailHint.get());
      while (i < segment.length() && segment.get(i) != null) {
        i++;
      }
      Segment next = i < segment.length() ? null : after(segment);
      if (next == null) {
        return segment.base + i;
      }
      segment = next;
    }
  }

  private void punchFirstEmptySlot() {
    for (Segment segment = tail(); ; segment = advanceTail(segment)) {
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
    // Compacting copies every item, so it waits until as many holes have been made.
    long fresh = holes - holesAtLastCompaction;
    if (fresh % segmentLength == 0 && fresh >= size()) {
      compact();
      holesAtLastCompaction = holes;
    }
    return true;
  }
}
