package dev.poolbench.queue;

import static dev.poolbench.internal.ResizableQueue.requirePositive;
import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.ResizableQueue;
import dev.poolbench.queue.Cursor.Sighting;
import dev.poolbench.queue.Waiters.Order;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.lang.invoke.VarHandle;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
 * may overtake either. At most one consumer spins before it parks; see {@link #setSpinning}.
 *
 * <p>A serialized queue keeps its items, its capacity and whether it may spin.
 *
 * @param <E> the type of the items, which are never null
 */
public final class TaskQueue<E> extends AbstractQueue<E>
    implements BlockingQueue<E>, ResizableQueue<E>, Serializable {
  private static final int SEGMENT_LENGTH = 256;

  @Serial private static final long serialVersionUID = 1;

  // Set once, by init. They are not final only because readObject must set them too.
  private transient Slots<E> slots;
  private transient SpinBudget spinBudget;
  private transient Supplier<@Nullable E> tryPoll;
  private transient Waiters takers;
  private transient Waiters putters;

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
    init(capacity, segmentLength);
  }

  private void init(int capacity, int segmentLength) {
    spinBudget = new SpinBudget();
    tryPoll = this::poll;
    slots = new Slots<>(requirePositive(capacity), segmentLength);
    takers = new Waiters(Order.NEWEST_FIRST, () -> !isEmpty(), spinBudget);
    putters = new Waiters(Order.OLDEST_FIRST, () -> remainingCapacity() > 0, null);
    // As final fields would: whoever sees the queue, even through a data race, sees these writes.
    VarHandle.releaseFence();
  }

  /** Returns the bound, which is {@code Integer.MAX_VALUE} for an unbounded queue. */
  @Override
  public int getCapacity() {
    return slots.capacity();
  }

  /**
   * Changes the bound. Raising it admits waiting producers. Lowering it below the size drops
   * nothing: the queue is full until enough items have left.
   *
   * @param capacity the new bound; {@code Integer.MAX_VALUE} is unbounded
   * @throws IllegalArgumentException if the capacity is not positive
   */
  @Override
  public void setCapacity(int capacity) {
    slots.setCapacity(requirePositive(capacity));
    putters.signal();
  }

  /**
   * Allows or forbids spinning for items. When allowed, as it is at first, one waiting consumer may
   * spin for up to 50 µs, and only while recent spins have saved more CPU time than they cost. With
   * one CPU nothing spins.
   *
   * @param spinning false to make consumers park at once
   */
  public void setSpinning(boolean spinning) {
    this.spinning = spinning;
    spinBudget.allow(spinning);
  }

  @Override
  public boolean offer(E item) {
    if (!slots.offer(requireNonNull(item))) {
      return false;
    }
    takers.signal();
    return true;
  }

  @Override
  public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
    requireNonNull(item);
    long nanos = unit.toNanos(timeout);
    throwIfInterrupted();
    return offer(item)
        || (nanos > 0 && putters.await(() -> offer(item) ? item : null, nanos) != null);
  }

  @Override
  public void put(E item) throws InterruptedException {
    offer(item, Waiters.FOREVER, TimeUnit.NANOSECONDS);
  }

  @Override
  public @Nullable E poll() {
    E item = slots.poll();
    if (item != null) {
      putters.signal();
    }
    return item;
  }

  @Override
  public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
    long nanos = unit.toNanos(timeout);
    throwIfInterrupted();
    E item = poll();
    return item != null || nanos <= 0 ? item : takers.await(tryPoll, nanos);
  }

  @Override
  public E take() throws InterruptedException {
    return requireNonNull(poll(Waiters.FOREVER, TimeUnit.NANOSECONDS));
  }

  @Override
  public @Nullable E peek() {
    return slots.peek();
  }

  @Override
  public boolean isEmpty() {
    return peek() == null;
  }

  @Override
  public int size() {
    return slots.size();
  }

  @Override
  public int remainingCapacity() {
    return ResizableQueue.super.remainingCapacity();
  }

  @Override
  public boolean remove(@Nullable Object item) {
    if (item == null) {
      return false;
    }
    Cursor<E> cursor = slots.cursor();
    for (Sighting<E> seen = cursor.next(); seen != null; seen = cursor.next()) {
      // If someone else gets this one first, an equal item may still follow.
      if (item.equals(seen.item()) && removeSighted(seen)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int drainTo(Collection<? super E> sink) {
    return drainTo(sink, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super E> sink, int maxItems) {
    return ResizableQueue.super.drainTo(sink, maxItems);
  }

  @Override
  public Iterator<E> iterator() {
    return new Items();
  }

  @Override
  public Spliterator<E> spliterator() {
    // The default claims an exact size, which breaks streams over a queue that is changing.
    return Spliterators.spliterator(
        this, Spliterator.CONCURRENT | Spliterator.ORDERED | Spliterator.NONNULL);
  }

  private boolean removeSighted(Sighting<E> seen) {
    if (!slots.remove(seen.segment(), seen.index(), seen.item())) {
      return false;
    }
    putters.signal();
    return true;
  }

  private static void throwIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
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
    init(Integer.MAX_VALUE, SEGMENT_LENGTH);
    for (Object item = in.readObject(); item != null; item = in.readObject()) {
      add((E) item);
    }
    setCapacity(capacity);
    setSpinning(spinning);
  }

  /** Reads one item ahead, so that {@code next} can keep the promise of {@code hasNext}. */
  private final class Items implements Iterator<E> {
    private final Cursor<E> cursor = slots.cursor();
    private @Nullable Sighting<E> upcoming = cursor.next();
    private @Nullable Sighting<E> returned;

    @Override
    public boolean hasNext() {
      return upcoming != null;
    }

    @Override
    public E next() {
      Sighting<E> seen = upcoming;
      if (seen == null) {
        throw new NoSuchElementException();
      }
      returned = seen;
      upcoming = cursor.next();
      return seen.item();
    }

    @Override
    public void remove() {
      if (returned == null) {
        throw new IllegalStateException("no item to remove");
      }
      removeSighted(returned);
      returned = null;
    }
  }
}
