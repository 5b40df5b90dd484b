package dev.poolbench.pool.jfr;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolbench.internal.jfr.Submission;
import dev.poolbench.pool.task.WrappedTask;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * When each waiting task was submitted. The times are kept beside the queue and not in a wrapper,
 * so that a recording changes nothing that a queue, its comparator or a caller can see.
 */
final class SubmitTimes {
  // A task can leave the queue unseen: removed, drained or discarded. Its time would then stay, and
  // be taken for a later submission of the same object. So submitters sweep now and then, and count
  // each task's times against its places in the queue. A task on its way in or out also has a time
  // and no place, but only for a moment, so a surplus is dropped when two sweeps in a row find it.
  // For one object that is submitted again and again, they may have found two different moments.
  // Its waits are then one place out until the queue next empties.

  static final long SWEEP_NANOS = SECONDS.toNanos(1);

  private static final class Entry {
    final Deque<Submission> times = new ArrayDeque<>(1);
    int surplusAtLastSweep;
  }

  /** Weak, since no sweep follows the end of a recording. */
  private static final class Key extends WeakReference<Runnable> {
    private final int hash;

    Key(Runnable task) {
      super(task);
      hash = System.identityHashCode(task);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other || (other instanceof Key key && key.refersTo(get()));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final Collection<Runnable> queue;

  @GuardedBy("this")
  private final Map<Key, Entry> entries = new HashMap<>();

  @GuardedBy("this")
  private long sweptAt;

  SubmitTimes(Collection<Runnable> queue, long now) {
    this.queue = queue;
    this.sweptAt = now;
  }

  void add(Runnable task, Submission submission) {
    if (claimSweep(submission.nanos())) {
      // Outside our lock, since the queue may have one of its own.
      sweep(placesInQueue());
    }
    synchronized (this) {
      entries.computeIfAbsent(new Key(task), any -> new Entry()).times.addLast(submission);
    }
  }

  /** Null for a task that came before the recording, or not through {@code execute}. */
  @Nullable Submission takeOldest(Runnable task) {
    return take(task, Deque::removeFirst);
  }

  void dropNewest(Runnable task) {
    take(task, Deque::removeLast);
  }

  private synchronized @Nullable Submission take(
      Runnable task, Function<Deque<Submission>, Submission> end) {
    Key key = new Key(task);
    Entry entry = entries.get(key);
    if (entry == null) {
      return null;
    }
    if (entry.times.size() == 1) {
      entries.remove(key);
    }
    return end.apply(entry.times);
  }

  private synchronized boolean claimSweep(long now) {
    if (now - sweptAt < SWEEP_NANOS) {
      return false;
    }
    sweptAt = now;
    return true;
  }

  private IdentityHashMap<Runnable, Integer> placesInQueue() {
    IdentityHashMap<Runnable, Integer> places = new IdentityHashMap<>();
    for (Runnable queued : queue.toArray(new Runnable[0])) {
      places.merge(WrappedTask.unwrap(queued), 1, Integer::sum);
    }
    return places;
  }

  private synchronized void sweep(IdentityHashMap<Runnable, Integer> places) {
    for (Map.Entry<Key, Entry> task : entries.entrySet()) {
      Entry entry = task.getValue();
      int surplus = Math.max(0, entry.times.size() - places.getOrDefault(task.getKey().get(), 0));
      int stale = Math.min(surplus, entry.surplusAtLastSweep);
      for (int i = 0; i < stale; i++) {
        entry.times.removeFirst();
      }
      entry.surplusAtLastSweep = surplus - stale;
    }
    entries.values().removeIf(entry -> entry.times.isEmpty());
  }
}
