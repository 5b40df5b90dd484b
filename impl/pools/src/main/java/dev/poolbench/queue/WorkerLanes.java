package dev.poolbench.queue;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Knows which threads are workers, and the lane of each. Nothing is kept for any other thread. A
 * thread stays a worker for life, since a change of lanes would break its order.
 */
class WorkerLanes<E> {
  // A hash table with linear probing, written under a monitor and read without it. A thread asks
  // only about itself, and a worker is entered before it starts. So it sees its own entry and all
  // those that were in the way, in this table or in a later one, which is filled before it is
  // published. A slot that is being filled meanwhile reads as null or as another thread's entry,
  // and neither changes the answer. The id only places an entry, since a thread can override it.

  private static final class Entry extends WeakReference<Thread> {
    final long id;
    final Slots<?> lane;
    final SlotRange<?> range;

    Entry(Thread worker, Slots<?> lane, SlotRange<?> range) {
      super(worker);
      this.id = idOf(worker);
      this.lane = lane;
      this.range = range;
    }

    /** A worker that has left its pool may still submit, from its uncaught exception handler. */
    boolean mayOffer() {
      Thread worker = get();
      return worker != null && worker.getState() != Thread.State.TERMINATED;
    }
  }

  /** A table is rebuilt when a quarter of it is used, so that most other threads probe once. */
  private static final int SLOTS_PER_ENTRY = 4;

  private volatile @Nullable Entry[] table = new Entry[4 * SLOTS_PER_ENTRY];
  private int entries;

  @SuppressWarnings("deprecation") // Java 17 has no threadId().
  static long idOf(Thread thread) {
    return thread.getId();
  }

  /** For the current thread, as it offers an item. Null if it is no worker. */
  @SuppressWarnings("unchecked") // Only addWorker makes entries.
  final @Nullable Slots<E> laneForOwnOffer(Thread current) {
    Entry entry = entryOf(current);
    if (entry == null) {
      return null;
    }
    entry.range.noteOwnOffer();
    return (Slots<E>) entry.lane;
  }

  final boolean isWorker(Thread current) {
    return entryOf(current) != null;
  }

  private @Nullable Entry entryOf(Thread current) {
    @Nullable Entry[] slots = table;
    for (int i = hash(idOf(current)); ; i++) {
      Entry entry = slots[i & (slots.length - 1)];
      if (entry == null || entry.refersTo(current)) {
        return entry;
      }
    }
  }

  /** For a thread that has offered nothing yet. */
  final synchronized void addWorker(Thread worker, Slots<E> lane, SlotRange<E> range) {
    if (entries * SLOTS_PER_ENTRY >= table.length) {
      dropEndedWorkers();
    }
    insert(new Entry(worker, lane, range), table);
    entries++;
  }

  /** Leaves room for as many again, so an entry takes constant time on average. */
  private void dropEndedWorkers() {
    List<Entry> kept =
        Arrays.stream(table).filter(Objects::nonNull).filter(Entry::mayOffer).toList();
    @Nullable Entry[] rebuilt =
        new Entry[4 * SLOTS_PER_ENTRY * Integer.highestOneBit(kept.size() + 1)];
    kept.forEach(entry -> insert(entry, rebuilt));
    entries = kept.size();
    table = rebuilt;
  }

  private static void insert(Entry entry, @Nullable Entry[] slots) {
    int i = hash(entry.id);
    while (slots[i & (slots.length - 1)] != null) {
      i++;
    }
    slots[i & (slots.length - 1)] = entry;
  }

  /** Ids are consecutive, and would otherwise form one long run. */
  private static int hash(long id) {
    return (int) ((id * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
  }
}
