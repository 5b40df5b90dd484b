package dev.poolbench.stress.run;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** A plain queue with a fault planted for each rule. The name of a rule switches its fault on. */
final class FaultyQueue extends AbstractQueue<Object> implements BlockingQueue<Object> {
  private final ArrayDeque<Object> items = new ArrayDeque<>();
  private final List<Thread> waiters = new ArrayList<>();
  private final int capacity;
  private final String fault;
  private int polls;

  FaultyQueue(int capacity, String fault) {
    this.fault = fault;
    this.capacity = breaks("capacity_isTheBound") ? capacity + 1 : capacity;
  }

  private boolean breaks(String rule) {
    return fault.equals(rule);
  }

  private void wakeUnless(String rule) {
    if (!breaks(rule)) {
      waiters.forEach(LockSupport::unpark);
    }
  }

  private boolean await(BooleanSupplier attempt, long nanos, String role)
      throws InterruptedException {
    long start = System.nanoTime();
    long allowed = breaks("timed" + role + "_givesUpInTime") ? nanos / 4 : nanos;
    String waiter = role.equals("Poll") ? "taker" : "putter";
    for (int parks = 0; ; parks++) {
      synchronized (this) {
        waiters.remove(Thread.currentThread());
        if (attempt.getAsBoolean()) {
          return true;
        }
        if (Thread.interrupted() && !breaks(waiter + "_whenInterrupted_throws")) {
          throw new InterruptedException();
        }
        if (System.nanoTime() - start >= allowed
            || (parks > 0 && breaks(waiter + "_whenUnparked_waitsOn"))) {
          return false;
        }
        if (waiters.isEmpty() || !breaks(waiter + "s_areAllWoken")) {
          waiters.add(Thread.currentThread());
        }
      }
      LockSupport.parkNanos(allowed - (System.nanoTime() - start));
    }
  }

  @Override
  public synchronized boolean offer(Object item) {
    if (item == null && breaks("nullItem_isRefused")) {
      return false;
    }
    Objects.requireNonNull(item);
    if (items.size() == capacity) {
      return false;
    }
    if (fault.equals("order_isFifo") || fault.matches("order_(underContention|betweenPutters).*")) {
      items.addFirst(item);
    } else if (!breaks("sameItem_isHeldTwice") || !items.contains(item)) {
      items.addLast(item);
    }
    wakeUnless("taker_isWokenByAnItem");
    return true;
  }

  @Override
  public boolean add(Object item) {
    return breaks("fullQueue_refusesUntilPolled") ? offer(item) : super.add(item);
  }

  @Override
  public boolean offer(Object item, long time, TimeUnit unit) throws InterruptedException {
    return await(() -> offer(item), unit.toNanos(time), "Offer");
  }

  @Override
  public void put(Object item) throws InterruptedException {
    offer(item, Long.MAX_VALUE, NANOSECONDS);
  }

  @Override
  public synchronized Object poll() {
    if (items.isEmpty()) {
      return null;
    }
    wakeUnless("putter_isWokenByATaker");
    return fault.startsWith("everyItem_") && ++polls == 1000 ? items.peek() : items.poll();
  }

  @Override
  public Object poll(long time, TimeUnit unit) throws InterruptedException {
    Object[] taken = {null};
    await(() -> (taken[0] = poll()) != null, unit.toNanos(time), "Poll");
    return taken[0];
  }

  @Override
  public Object take() throws InterruptedException {
    return poll(Long.MAX_VALUE, NANOSECONDS);
  }

  @Override
  public synchronized Object peek() {
    return breaks("peek_showsTheNextItem") ? items.peekLast() : items.peek();
  }

  @Override
  public Object element() {
    return breaks("emptyQueue_hasNothingToGive") ? peek() : super.element();
  }

  @Override
  public synchronized boolean remove(Object item) {
    wakeUnless("putter_isWokenByRemove");
    return breaks("remove_takesOutOneEqualItem")
        ? items.removeIf(item::equals)
        : items.remove(item);
  }

  @Override
  public synchronized boolean removeIf(Predicate<? super Object> filter) {
    wakeUnless("putters_areAllWokenByRemoveIf");
    return items.removeIf(breaks("bulkRemoval_takesOutTheRightItems") ? filter.negate() : filter);
  }

  @Override
  public synchronized void clear() {
    items.clear();
    wakeUnless("putters_areAllWokenByClear");
  }

  @Override
  public int drainTo(Collection<? super Object> sink) {
    return drainTo(sink, Integer.MAX_VALUE);
  }

  @Override
  public synchronized int drainTo(Collection<? super Object> sink, int most) {
    if (Objects.requireNonNull(sink) == this && !breaks("drainTo_withABadSink_throws")) {
      throw new IllegalArgumentException();
    }
    int count = breaks("drainTo_movesTheItems") ? size() : Math.min(most, size());
    for (int i = 0; i < count; i++) {
      sink.add(items.poll());
    }
    wakeUnless("putters_areAllWokenByDrainTo");
    return count;
  }

  @Override
  public synchronized int size() {
    return breaks("views_showTheContents") ? items.size() + polls : items.size();
  }

  @Override
  public int remainingCapacity() {
    return breaks("remainingCapacity_isTheRoomLeft") ? capacity : capacity - size();
  }

  @Override
  public synchronized Iterator<Object> iterator() {
    polls += breaks("views_showTheContents") ? 1 : 0;
    List<Object> snapshot = new ArrayList<>(items);
    if (breaks("order_ofIteration_isFifo")) {
      Collections.reverse(snapshot);
    }
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < (breaks("iterator_toleratesChanges") ? size() : snapshot.size());
      }

      @Override
      public Object next() {
        return snapshot.get(next++);
      }

      @Override
      public void remove() {
        synchronized (FaultyQueue.this) {
          items.remove(snapshot.get(breaks("iterator_removes") ? 0 : next - 1));
          wakeUnless("putter_isWokenByAnIterator");
        }
      }
    };
  }
}
