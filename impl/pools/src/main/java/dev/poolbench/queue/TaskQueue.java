package dev.poolbench.queue;

import static dev.poolbench.internal.ResizableQueue.requirePositive;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.Collection;

/**
 * A FIFO blocking queue made for thread pools: optionally bounded, resizable while in use, and
 * lock-free on {@code offer} and {@code poll} while it has room and items. Its memory follows the
 * number of items in it, not its capacity.
 *
 * <p>{@code offer}, {@code poll}, {@code peek}, {@code isEmpty}, {@code remove(Object)} and {@link
 * #setCapacity} are linearizable. {@code size} and {@code remainingCapacity} are exact only at
 * rest. Iterators are weakly consistent, and bulk operations are not atomic. What a thread did
 * before adding an item happens-before what another does after seeing or taking that item.
 *
 * <p>Waiting consumers wake newest first, so a warm thread gets the item and a pool's spare workers
 * reach their keep-alive time. Waiting producers wake oldest first. A thread that has just arrived
 * may overtake either. At most one consumer spins before it parks; see {@link #setSpinning}. While
 * the consumers that are awake take items quickly and leave no CPU free, the others stay asleep.
 *
 * <p>A serialized queue keeps its items, its capacity and whether it may spin.
 *
 * @param <E> the type of the items, which are never null
 */
public final class TaskQueue<E> extends WaitingQueue<E> implements Serializable {
  @Serial private static final long serialVersionUID = 1;

  /**
   * As last given to {@link #setSpinning}, since a copy may be read on a machine with more CPUs.
   */
  private volatile boolean spinning = true;

  /** Creates an unbounded queue. */
  public TaskQueue() {
    this(Integer.MAX_VALUE);
  }

  /**
   * Creates a bounded queue.
   *
   * @param capacity the most items that it holds; {@code Integer.MAX_VALUE} is unbounded
   * @throws IllegalArgumentException if the capacity is not positive
   */
  public TaskQueue(int capacity) {
    this(capacity, SEGMENT_LENGTH);
  }

  /**
   * Creates an unbounded queue that holds a collection's items, in the order of its iterator.
   *
   * @throws NullPointerException if an item is null
   */
  public TaskQueue(Collection<? extends E> items) {
    this();
    addAll(items);
  }

  /** Lets tests cross segment boundaries within a few operations. */
  TaskQueue(int capacity, int segmentLength) {
    initWith(new Slots<>(requirePositive(capacity), segmentLength));
  }

  private void initWith(Slots<E> slots) {
    init(slots, (worker, takers, putters, watch) -> new SlotPoller<>(slots, takers, putters));
  }

  @Override
  public void setSpinning(boolean spinning) {
    this.spinning = spinning;
    super.setSpinning(spinning);
  }

  /**
   * Writes the queue.
   *
   * @serialData the capacity, the items from oldest to newest, and null
   */
  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeInt(getCapacity());
    for (E item : this) {
      out.writeObject(item);
    }
    out.writeObject(null);
  }

  @Serial
  @SuppressWarnings("unchecked")
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    int capacity = in.readInt();
    if (capacity <= 0) {
      throw new InvalidObjectException("capacity must be positive, not " + capacity);
    }
    // The bound comes last, since it may have been lowered below the size.
    initWith(new Slots<>(Integer.MAX_VALUE, SEGMENT_LENGTH));
    for (Object item = in.readObject(); item != null; item = in.readObject()) {
      add((E) item);
    }
    setCapacity(capacity);
    setSpinning(spinning);
  }
}
