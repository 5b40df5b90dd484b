package dev.poolbench.queue;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The linked segments of one queue: grown at the tail, dropped at the head, compacted in between.
 */
class SegmentChain {
  // Invariant: every slot before the head segment is spent, and no slot before the tail segment is
  // empty. So a thread holding any segment, however stale or even replaced by a copy, misses no
  // item and no empty slot by following after().
  //
  // An item is taken only from a segment that the head has entered, and copied only from one that
  // it has not. One CAS decides between the two, so no item can be taken from both places.

  private static final AtomicReferenceFieldUpdater<SegmentChain, Segment> HEAD =
      AtomicReferenceFieldUpdater.newUpdater(SegmentChain.class, Segment.class, "head");
  private static final AtomicReferenceFieldUpdater<SegmentChain, Segment> TAIL =
      AtomicReferenceFieldUpdater.newUpdater(SegmentChain.class, Segment.class, "tail");

  private volatile Segment head;
  private volatile Segment tail;

  SegmentChain(int segmentLength) {
    Segment first = new Segment(0, segmentLength);
    head = first;
    tail = first;
  }

  Segment head() {
    return head;
  }

  Segment tail() {
    return tail;
  }

  /** The segment to visit after this one, or null if it is the last. */
  @Nullable Segment after(Segment segment) {
    Segment next = segment.next;
    return next == segment ? head() : next;
  }

  /** Moves the tail past a segment that has no empty slot, adding a new one if need be. */
  Segment advanceTail(Segment full) {
    Segment next = after(full);
    while (next == null) {
      // The loser of this CAS drops its segment and uses the winner's.
      full.link(null, new Segment(full.base + full.length(), full.length()));
      next = after(full);
    }
    TAIL.compareAndSet(this, full, next);
    return next;
  }

  /** Moves the head past a spent segment. Returns the head, or null if that segment is the last. */
  @Nullable Segment advanceHead(Segment spent) {
    Segment next = spent.next;
    if (next == null) {
      return null;
    }
    if (next != spent) {
      next = next.enter();
      // Spent slots never change, so racing threads all write the same number.
      next.takenBefore = spent.takenBelow(spent.length());
      if (HEAD.compareAndSet(this, spent, next)) {
        // An idle iterator, or garbage in an old generation, must not keep later segments alive.
        spent.next = spent;
      }
    }
    return head();
  }

  /**
   * Replaces all the segments between the head and the last with one that has only their items. The
   * caller holds the edit lock, so they can change only if the head enters the first of them. An
   * iterator that is left in one of them keeps the later copies alive until it moves on.
   */
  void compact() {
    Segment before = head();
    Segment last = before.next;
    List<Segment> between = new ArrayList<>();
    // A segment that links to itself shows that the head has come.
    while (last != null && last.next != null && last.next != last) {
      between.add(last);
      last = last.next;
    }
    if (between.isEmpty()) {
      return;
    }
    List<Object> items = new ArrayList<>();
    int[] offsets = new int[between.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = items.size();
      copyItems(between.get(i), items);
    }
    Segment first = between.get(0);
    Segment copy = new Segment(first.base, items.toArray());
    copy.next = last;
    if (first.moveTo(copy, 0)) {
      for (int i = 1; i < offsets.length; i++) {
        between.get(i).moveTo(copy, offsets[i]);
      }
      // Fails if the head has left `before`, whose link to itself must stand.
      before.link(first, copy);
    }
  }

  private static void copyItems(Segment full, List<Object> items) {
    for (int i = full.skipHoles(0); i < full.length(); i = full.skipHoles(i + 1)) {
      items.add(requireNonNull(full.get(i)));
    }
  }
}
