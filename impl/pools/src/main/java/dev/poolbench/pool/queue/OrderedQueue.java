package dev.poolbench.pool.queue;

import static dev.poolbench.internal.ResizableQueue.requirePositive;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.internal.ResizableQueue;
import java.util.AbstractQueue;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue under one lock. Items leave by their keys, least first; those with equal keys,
 * and then those with none, leave in the order in which they came.
 *
 * @param <E> the type of the items
 * @param <K> the type of the keys
 */
public final class OrderedQueue<E, K> extends AbstractQueue<E> implements ResizableQueue<E> {
  // A tree and not a heap, because taking its first entry compares nothing. So a comparator that
  // throws fails the offer, and never costs a worker or a queued item.

  private record Entry<E, K>(E item, @Nullable K key, long arrival) {}

  private final Function<E, @Nullable K> keyOf;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition hasItem = lock.newCondition();
  private final Condition hasRoom = lock.newCondition();

  // Written under the lock. A snapshot of the pool reads the volatile ones without it.
  private final TreeSet<Entry<E, K>> entries;
  private final Map<Long, E> byArrival = new LinkedHashMap<>();
  private long arrivals;
  private volatile @Nullable E oldest;
  private volatile int size;
  private volatile int capacity;

  public OrderedQueue(int capacity, Function<E, @Nullable K> keyOf, Comparator<? super K> order) {
    this.capacity = requirePositive(capacity);
    this.keyOf = keyOf;
    Comparator<Entry<E, K>> byKey = Comparator.comparing(Entry::key, Comparator.nullsLast(order));
    this.entries = new TreeSet<>(byKey.thenComparingLong(Entry::arrival));
  }

  @Override
  public boolean offer(E item) {
    K key = keyOf.apply(requireNonNull(item));
    lock.lock();
    try {
      if (size >= capacity) {
        return false;
      }
      entries.add(new Entry<>(item, key, arrivals));
      byArrival.put(arrivals++, item);
      publish();
      hasItem.signal();
      return true;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
    return await(hasRoom, () -> offer(item) ? item : null, unit.toNanos(timeout)) != null;
  }

  @Override
  public void put(E item) throws InterruptedException {
    offer(item, Long.MAX_VALUE, NANOSECONDS);
  }

  @Override
  public @Nullable E poll() {
    return makingRoom(() -> entries.isEmpty() ? null : left(requireNonNull(entries.pollFirst())));
  }

  @Override
  public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
    return await(hasItem, this::poll, unit.toNanos(timeout));
  }

  @Override
  public E take() throws InterruptedException {
    return requireNonNull(poll(Long.MAX_VALUE, NANOSECONDS));
  }

  @Override
  public @Nullable E peek() {
    return locked(() -> entries.isEmpty() ? null : entries.first().item());
  }

  @Override
  public boolean remove(@Nullable Object item) {
    return makingRoom(
        () -> {
          for (Iterator<Entry<E, K>> each = entries.iterator(); each.hasNext(); ) {
            Entry<E, K> entry = each.next();
            if (entry.item().equals(item)) {
              each.remove();
              left(entry);
              return true;
            }
          }
          return false;
        });
  }

  @Override
  public int size() {
    return size;
  }

  /** The item that came first, whatever its key. Takes no lock. */
  public @Nullable E oldest() {
    return oldest;
  }

  @Override
  public int getCapacity() {
    return capacity;
  }

  @Override
  public void setCapacity(int newCapacity) {
    makingRoom(() -> capacity = requirePositive(newCapacity));
  }

  /** Walks a copy. */
  @Override
  public Iterator<E> iterator() {
    Iterator<Entry<E, K>> copy = locked(() -> List.copyOf(entries)).iterator();
    return new Iterator<>() {
      private @Nullable Entry<E, K> returned;

      @Override
      public boolean hasNext() {
        return copy.hasNext();
      }

      @Override
      public E next() {
        returned = copy.next();
        return returned.item();
      }

      @Override
      public void remove() {
        Entry<E, K> entry = returned;
        if (entry == null) {
          throw new IllegalStateException("no item to remove");
        }
        // The tree cannot find an entry whose key has been changed since it was queued.
        makingRoom(
            () -> {
              if (!entries.remove(entry)) {
                entries.removeIf(e -> e.arrival == entry.arrival);
              }
              return left(entry);
            });
        returned = null;
      }
    };
  }

  @Override
  public Spliterator<E> spliterator() {
    return Spliterators.spliterator(
        this, Spliterator.CONCURRENT | Spliterator.ORDERED | Spliterator.NONNULL);
  }

  /** Repeats an attempt until it gives a result. Null if time runs out first. */
  private @Nullable E await(Condition change, Supplier<@Nullable E> attempt, long timeoutNanos)
      throws InterruptedException {
    lock.lockInterruptibly();
    try {
      E result = attempt.get();
      for (long left = timeoutNanos; result == null && left > 0; result = attempt.get()) {
        if (timeoutNanos == Long.MAX_VALUE) {
          change.await();
        } else {
          left = change.awaitNanos(left);
        }
      }
      return result;
    } finally {
      lock.unlock();
    }
  }

  /** Takes a step that may make room. All who wait are woken, since one's offer may yet throw. */
  private <T extends @Nullable Object> T makingRoom(Supplier<T> step) {
    return locked(
        () -> {
          T result = step.get();
          publish();
          hasRoom.signalAll();
          return result;
        });
  }

  private E left(Entry<E, K> entry) {
    byArrival.remove(entry.arrival());
    return entry.item();
  }

  private void publish() {
    size = entries.size();
    oldest = byArrival.isEmpty() ? null : byArrival.values().iterator().next();
  }

  private <T extends @Nullable Object> T locked(Supplier<T> step) {
    lock.lock();
    try {
      return step.get();
    } finally {
      lock.unlock();
    }
  }
}
