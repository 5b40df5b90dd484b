package dev.poolbench.queue;

import dev.poolbench.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A run of slots, each used once. A slot only moves forward, by CAS:
 *
 * <pre>
 *   empty --&gt; item --&gt; TAKEN    by offer, then poll
 *               '----&gt; HOLE     by removal
 *   empty -----------&gt; HOLE     by lowering the capacity
 * </pre>
 *
 * A slot that is TAKEN or a HOLE is <i>spent</i>. Slots are never reused, so there is no ABA.
 */
final class Segment {
  private static final Object TAKEN = new Object();
  private static final Object HOLE = new Object();
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle NEXT =
      Handles.field(MethodHandles.lookup(), "next", Segment.class);
  private static final VarHandle HOME =
      Handles.field(MethodHandles.lookup(), "home", Segment.class);

  /** The position of slot 0 among all the slots that the queue has ever had. */
  final long base;

  private final @Nullable Object[] slots;

  /** Null in the last segment, and this segment itself once the head has left it. */
  volatile @Nullable Segment next;

  /** How many slots of earlier segments are TAKEN. Set before this segment becomes the head. */
  volatile long takenBefore;

  /**
   * Where this segment's items are, decided once by CAS: here, if the head has entered it, or in
   * the dense copy that took its place. Until then it is null, and they are here.
   */
  private volatile @Nullable Segment home;

  /** Where its items begin in that copy. Written before {@code home}. */
  private int offsetAtHome;

  /** A bit for each hole, or null for none. Written under the queue's edit lock. */
  private volatile long @Nullable [] holeBits;

  /** While this is set, one hole may lack its bit. */
  private volatile boolean punching;

  Segment(long base, int length) {
    this(base, new Object[length]);
  }

  Segment(long base, @Nullable Object[] slots) {
    this.base = base;
    this.slots = slots;
  }

  static boolean isSpent(@Nullable Object content) {
    return content == TAKEN || content == HOLE;
  }

  int length() {
    return slots.length;
  }

  /** The index of a position: 0 if it lies before this segment, the length if after. */
  int indexOf(long position) {
    return (int) Math.max(0, Math.min(position - base, slots.length));
  }

  @Nullable Object get(int index) {
    return SLOT.getVolatile(slots, index);
  }

  boolean fill(int index, Object item) {
    return SLOT.compareAndSet(slots, index, (Object) null, item);
  }

  boolean take(int index, Object item) {
    return SLOT.compareAndSet(slots, index, item, TAKEN);
  }

  /** Turns an item, or an empty slot, into a hole. The caller holds the edit lock. */
  boolean punch(int index, @Nullable Object expected) {
    long[] bits = holeBits;
    if (bits == null) {
      bits = new long[slots.length / Long.SIZE + 1];
      holeBits = bits;
    }
    punching = true;
    boolean punched = SLOT.compareAndSet(slots, index, expected, HOLE);
    if (punched) {
      WORD.setRelease(bits, index / Long.SIZE, bits[index / Long.SIZE] | 1L << index);
    }
    punching = false;
    return punched;
  }

  /** The first index from this one on that is not known to be a hole. At most the length. */
  int skipHoles(int index) {
    long[] bits = holeBits;
    if (bits == null) {
      return index;
    }
    // There is always a bit beyond the last slot, and it is never set.
    int word = index / Long.SIZE;
    long others = ~(long) WORD.getAcquire(bits, word) & -1L << index;
    while (others == 0) {
      others = ~(long) WORD.getAcquire(bits, ++word);
    }
    return word * Long.SIZE + Long.numberOfTrailingZeros(others);
  }

  /**
   * How many slots before {@code index}, here and in earlier segments, are TAKEN. All are spent.
   */
  long takenBelow(int index) {
    return takenBefore + index - holesBelow(index);
  }

  /** Exact if none of those slots can still become a hole. */
  private int holesBelow(int index) {
    int holes = 0;
    // A punch sets the flag, makes the hole, sets its bit and clears the flag. So if the flag is
    // clear now, every hole that the caller has seen has its bit.
    if (punching) {
      for (int i = 0; i < index; i++) {
        holes += get(i) == HOLE ? 1 : 0;
      }
      return holes;
    }
    long[] bits = holeBits;
    for (int word = 0; bits != null && word * Long.SIZE < index; word++) {
      long below = word < index / Long.SIZE ? -1L : (1L << index) - 1;
      holes += Long.bitCount((long) WORD.getAcquire(bits, word) & below);
    }
    return holes;
  }

  /** For the head, before it moves here. Returns the segment that it must move to. */
  Segment enter() {
    Segment segment = this;
    while (true) {
      HOME.compareAndSet(segment, (Segment) null, segment);
      Segment copy = segment.movedTo();
      if (copy == null) {
        return segment;
      }
      segment = copy;
    }
  }

  /** Hands the items over to a copy. False if the head has entered. Needs the edit lock. */
  boolean moveTo(Segment copy, int offset) {
    offsetAtHome = offset;
    return HOME.compareAndSet(this, (Segment) null, copy);
  }

  /** The copy that has taken this segment's place, if any. Nothing changes here after that. */
  @Nullable Segment movedTo() {
    Segment copy = home;
    return copy == this ? null : copy;
  }

  /** Where the first item from this index on went, in a segment that has moved. */
  int indexInCopy(int index) {
    return offsetAtHome + index - holesBelow(index);
  }

  boolean link(@Nullable Segment expected, Segment newNext) {
    return NEXT.compareAndSet(this, expected, newNext);
  }
}
