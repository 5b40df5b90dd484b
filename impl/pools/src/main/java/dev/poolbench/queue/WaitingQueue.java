package dev.poolbench.queue;

import static dev.poolbench.internal.ResizableQueue.requirePositive;
import static java.util.Objects.requireNonNull;

import dev.poolbench.internal.Poller;
import dev.poolbench.queue.Cursor.Position;
import dev.poolbench.queue.Waiters.Order;
import java.lang.invoke.VarHandle;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The waiting that turns a {@link Store} into a blocking queue.
 *
 * @param <E> the type of the items, which are never null
 */
@SuppressWarnings("NullAway.Init") // Each subclass calls init as it is made or read.
abstract class WaitingQueue<E> extends Poller.Source<E> {
  static final int SEGMENT_LENGTH = 256;

  /** Makes the poller of a thread that has offered nothing yet. */
  interface Pollers<E> {
    Poller<E> create(Thread worker, Waiters takers, Waiters putters, Watch watch);
  }

  // Set once, by init. They are not final only because deserializing must set them too.
  private Store<E> store;
  private Pollers<E> pollers;
  private SpinBudget spinBudget;
  private Standby standby;
  private Watch watch;
  private Supplier<@Nullable E> tryPoll;
  private Waiters takers;
  private Waiters putters;

  final void init(Store<E> store, Pollers<E> pollers) {
    this.store = store;
    this.pollers = pollers;
    spinBudget = new SpinBudget(store::progress);
    standby = new Standby(store::progress);
    watch = new Watch();
    tryPoll = this::poll;
    takers = new Waiters(Order.NEWEST_FIRST, () -> !isEmpty(), spinBudget, standby, watch);
    putters = new Waiters(Order.OLDEST_FIRST, store::mayHaveRoom);
    // As final fields would: whoever sees the queue, even through a data race, sees these writes.
    VarHandle.releaseFence();
  }

  /** Returns the bound, which is {@code Integer.MAX_VALUE} for an unbounded queue. */
  @Override
  public int getCapacity() {
    return store.capacity();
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
    store.setCapacity(requirePositive(capacity));
    putters.signal();
  }

  /**
   * Allows or forbids spinning for items. When allowed, as it is at first, one waiting consumer may
   * spin for up to 50 µs, and only while recent spins have saved more CPU time than they cost. With
   * one CPU nothing spins. That consumer may yield its CPU during a spin, and a waiting consumer
   * may nap while others are taking many short items. The pause after a lost race for an item does
   * not depend on this setting.
   *
   * @param spinning false to make consumers park at once, and take an item as soon as they are
   *     woken
   */
  public void setSpinning(boolean spinning) {
    spinBudget.allow(spinning);
    standby.allow(spinning);
    watch.allow(spinning);
  }

  @Override
  public boolean offer(E item) {
    if (!store.offer(requireNonNull(item))) {
      return false;
    }
    if (takers.needsSignal() && !(watch.isHeld() && store.servesOwnItems())) {
      takers.signal();
    }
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
    E item = store.poll();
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
  protected Poller<E> newPoller(Thread worker) {
    return pollers.create(worker, takers, putters, watch);
  }

  @Override
  public E take() throws InterruptedException {
    return requireNonNull(poll(Waiters.FOREVER, TimeUnit.NANOSECONDS));
  }

  @Override
  public @Nullable E peek() {
    return store.peek();
  }

  @Override
  public boolean isEmpty() {
    return store.isEmpty();
  }

  @Override
  public int size() {
    return store.size();
  }

  @Override
  public int remainingCapacity() {
    return super.remainingCapacity();
  }

  @Override
  public boolean remove(@Nullable Object item) {
    if (item == null) {
      return false;
    }
    Cursor<E> cursor = store.cursor();
    for (Position<E> seen = cursor.next(item); seen != null; seen = cursor.next(item)) {
      // If someone else gets this one first, an equal item may still follow.
      if (removeAt(seen)) {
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
    return super.drainTo(sink, maxItems);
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

  private boolean removeAt(Position<E> seen) {
    if (!store.remove(seen)) {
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

  /** Reads one item ahead, so that {@code next} can keep the promise of {@code hasNext}. */
  private final class Items implements Iterator<E> {
    private final Cursor<E> cursor = store.cursor();
    private @Nullable Position<E> upcoming = cursor.next(null);
    private @Nullable Position<E> returned;

    @Override
    public boolean hasNext() {
      return upcoming != null;
    }

    @Override
    public E next() {
      Position<E> seen = upcoming;
      if (seen == null) {
        throw new NoSuchElementException();
      }
      returned = seen;
      upcoming = cursor.next(null);
      return seen.item();
    }

    @Override
    public void remove() {
      if (returned == null) {
        throw new IllegalStateException("no item to remove");
      }
      removeAt(returned);
      returned = null;
    }
  }
}
