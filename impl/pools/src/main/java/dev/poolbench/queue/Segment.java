package dev.poolbench.queue;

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
  private static final VarHandle NEXT;

  static {
    try {
      NEXT = MethodHandles.lookup().findVarHandle(Segment.class, "next", Segment.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** The position of slot 0 among all the slots that the queue has ever had. */
  final long base;

  private final @Nullable Object[] slots;

  /** Null in the last segment, and this segment itself once the head has left it. */
  volatile @Nullable Segment next;

  /** How many slots of earlier segments are TAKEN. Set before this segment becomes the head. */
  volatile long takenBefore;

  /** Never below the number of holes, and exact for the holder of the queue's edit lock. */
  private volatile int holes;

  Segment(long base, int length) {
    this.base = base;
    this.slots = new Object[length];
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
  @SuppressWarnings("NonAtomicVolatileUpdate") // One writer at a time.
  boolean punch(int index, @Nullable Object expected) {
    // Counted first: whoever sees the hole must not then trust a count of zero in takenBelow.
    holes++;
    boolean punched = SLOT.compareAndSet(slots, index, expected, HOLE);
    if (!punched) {
      holes--;
    }
    return punched;
  }

  /** The caller holds the edit lock. */
  boolean isAllHoles() {
    return holes == slots.length;
  }

  /**
   * How many slots before {@code index}, here and in earlier segments, are TAKEN. All are spent.
   */
  long takenBelow(int index) {
    long taken = takenBefore + index;
    if (holes > 0) {
      for (int i = 0; i < index; i++) {
        if (get(i) == HOLE) {
          taken--;
        }
      }
    }
    return taken;
  }

  boolean link(@Nullable Segment expected, Segment newNext) {
    return NEXT.compareAndSet(this, expected, newNext);
  }
}
