package dev.poolbench.queue;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The linked segments of one queue: grown at the tail, dropped at the head, swept in between. */
final class SegmentChain {
  // Invariant: every slot before the head segment is spent, no slot before the tail segment is
  // empty, and a next link skips only segments that are all holes. So a thread holding any
  // segment, however stale or even unlinked, misses no item and no empty slot by following after().

  private final AtomicReference<Segment> head;
  private final AtomicReference<Segment> tail;

  SegmentChain(int segmentLength) {
    Segment first = new Segment(0, segmentLength);
    head = new AtomicReference<>(first);
    tail = new AtomicReference<>(first);
  }

  Segment head() {
    return requireNonNull(head.get());
  }

  Segment tail() {
    return requireNonNull(tail.get());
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
    tail.compareAndSet(full, next);
    return next;
  }

  /** Moves the head past a spent segment. Returns the head, or null if that segment is the last. */
  @Nullable Segment advanceHead(Segment spent) {
    Segment next = spent.next;
    if (next == null) {
      return null;
    }
    if (next != spent) {
      // Spent slots never change, so racing threads all write the same number.
      next.takenBefore = spent.takenBelow(spent.length());
      if (head.compareAndSet(spent, next)) {
        // An idle iterator, or garbage in an old generation, must not keep later segments alive.
        spent.next = spent;
      }
    }
    return head();
  }

  /** Unlinks the segments that are all holes. The caller holds the edit lock. */
  void sweep() {
    Segment kept = head();
    for (Segment next = after(kept); next != null; next = after(kept)) {
      // The last segment stays, since offers append to it. The CAS fails if the head has left
      // `kept`, whose link to itself must stand.
      Segment beyond = next.next;
      if (beyond == null || beyond == next || !next.isAllHoles() || !kept.link(next, beyond)) {
        kept = next;
      }
    }
  }
}
