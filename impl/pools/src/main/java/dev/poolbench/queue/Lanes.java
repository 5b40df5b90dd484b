package dev.poolbench.queue;

import dev.poolbench.internal.PaddedLong;
import dev.poolbench.queue.Cursor.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.StampedLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Several FIFOs under one bound. A thread always offers to the same one. A plain poll goes round
 * them, and a worker has a {@link LanePoller}.
 */
final class Lanes<E> extends WorkerLanes<E> implements Store<E> {
  // Lanes cannot all be read at one instant, so "empty" and "full" each take two passes:
  //
  //   empty   Both passes find every lane empty, at the same positions. These only grow, so all
  //           were empty between the passes.
  //   full    One pass adds up what was ever put in, and the next what has left. Both only grow, so
  //           at least the difference was there between the passes.
  //
  // Changing the shares, removing an item and opening a lane take several steps, under the edit
  // lock. Polls ignore it, and so do offers within their lane's share.

  /** A consumer that stays in a lane has its cache lines to itself; the other lanes wait. */
  static final int LONGEST_VISIT = 256;

  static final int MOST_LANES = 128;

  private final int segmentLength;

  /** The lanes of outside threads, by the low bits of their ids. */
  private final AtomicReferenceArray<@Nullable Slots<E>> outside;

  /** The lanes that are dealt to workers in turn. Guarded by the monitor. */
  private final List<Slots<E>> forWorkers = new ArrayList<>();

  /**
   * The visit of those who poll without a poller: the progress at which it ends, times MOST_LANES,
   * plus its lane's place in {@code open}. Of two that begin at once, either may stand. Its release
   * pairs with the read in {@code first}, which then sees that lane in {@code open}.
   */
  private final PaddedLong sharedVisit = new PaddedLong();

  private final AtomicInteger workers = new AtomicInteger();

  // Written only under the write lock.
  private final StampedLock editLock = new StampedLock();
  private volatile int capacity;

  /** Only grows, and has a lane before any item goes there. */
  private volatile Slots<E>[] open;

  /** Workers have {@code lanesEach} lanes, and so have the other threads. It is a power of two. */
  @SuppressWarnings("unchecked")
  Lanes(int capacity, int lanesEach, int segmentLength) {
    this.capacity = capacity;
    this.segmentLength = segmentLength;
    outside = new AtomicReferenceArray<>(lanesEach);
    open = (Slots<E>[]) new Slots<?>[0];
  }

  @Override
  public boolean offer(E item) {
    Slots<E> lane = laneForOffer();
    return (lane != null && lane.offer(item))
        || (betweenEdits(this::room) > 0 && offerBeyondShare(item));
  }

  /** Null for an outside thread whose lane nobody has used yet. */
  private @Nullable Slots<E> laneForOffer() {
    Thread current = Thread.currentThread();
    Slots<E> own = laneForOwnOffer(current);
    return own != null ? own : outside.get(indexOfOutside(idOf(current)));
  }

  private int indexOfOutside(long id) {
    return (int) id & (outside.length() - 1);
  }

  private boolean offerBeyondShare(E item) {
    long stamp = editLock.writeLock();
    try {
      Slots<E> lane = laneForOffer();
      if (lane == null) {
        lane = new Slots<>(0, segmentLength);
        outside.set(indexOfOutside(idOf(Thread.currentThread())), lane);
      }
      open(lane);
      // Goes round again only if another thread's offer has taken the room.
      while (room() > 0) {
        LaneShares.enlarge(lane, open, capacity, outside.length());
        if (lane.offer(item)) {
          return true;
        }
      }
      return false;
    } finally {
      editLock.unlockWrite(stamp);
    }
  }

  /** A lane has no share before this, so its first offer comes here. */
  private void open(Slots<E> lane) {
    if (!Arrays.asList(open).contains(lane)) {
      Slots<E>[] more = Arrays.copyOf(open, open.length + 1);
      more[open.length] = lane;
      open = more;
    }
  }

  @Override
  public @Nullable E poll() {
    return first(/* take= */ true);
  }

  @Override
  public @Nullable E peek() {
    return first(/* take= */ false);
  }

  private @Nullable E first(boolean take) {
    do {
      // Read before `open`, which then has the visit's lane.
      long visit = sharedVisit.get();
      Slots<E>[] lanes = open;
      int place = (int) (visit % MOST_LANES);
      boolean goesOn =
          lanes.length == 1 || (lanes.length > 1 && lanes[place].progress() < visit / MOST_LANES);
      for (int step = 0; step < lanes.length; step++) {
        boolean arrives = step > 0 || !goesOn;
        place = arrives ? after(place, lanes) : place;
        Slots<E> lane = lanes[place];
        E item = take ? lane.poll() : lane.peek();
        if (item != null) {
          if (take && arrives) {
            sharedVisit.setRelease(
                (lane.progress() + lengthOfVisit(lane.backlog() + 1) - 1) * MOST_LANES + place);
          }
          return item;
        }
      }
    } while (!isEmpty());
    return null;
  }

  int numberOfNewWorker() {
    return workers.getAndIncrement() & Integer.MAX_VALUE;
  }

  synchronized Slots<E> laneOfWorker(int number) {
    int index = number % outside.length();
    while (forWorkers.size() <= index) {
      forWorkers.add(new Slots<>(0, segmentLength, /* isForWorkers= */ true));
    }
    return forWorkers.get(index);
  }

  @Override
  public boolean servesOwnItems() {
    return isWorker(Thread.currentThread());
  }

  Slots<E>[] openLanes() {
    return open;
  }

  static int after(int place, Object[] lanes) {
    return place + 1 < lanes.length ? place + 1 : 0;
  }

  int lengthOfVisitTo(Slots<E> lane) {
    return open.length == 1 ? LONGEST_VISIT : lengthOfVisit(lane.backlog());
  }

  /** Only for what is there when it begins, so a short queue is served nearly in order. */
  private static int lengthOfVisit(long backlog) {
    return (int) Math.max(1, Math.min(backlog, LONGEST_VISIT));
  }

  @Override
  public boolean isEmpty() {
    long before = -1;
    while (true) {
      long ends = 0;
      // A lane that an earlier pass did not have yet counts there as position 0.
      for (Slots<E> lane : open) {
        long end = lane.endIfEmpty();
        if (end < 0) {
          return false;
        }
        ends += end;
      }
      if (ends == before) {
        return true;
      }
      before = ends;
    }
  }

  /** Exact at rest. Under races it errs low. */
  @Override
  public int size() {
    return (int) Math.min(betweenEdits(this::count), Integer.MAX_VALUE);
  }

  @Override
  public boolean mayHaveRoom() {
    long stamp = editLock.tryOptimisticRead();
    return room() > 0 || !editLock.validate(stamp);
  }

  private long room() {
    return capacity - count();
  }

  private long count() {
    Slots<E>[] lanes = open;
    long count = 0;
    for (Slots<E> lane : lanes) {
      count += lane.end();
    }
    for (Slots<E> lane : lanes) {
      count -= lane.gone();
    }
    return Math.max(0, count);
  }

  /** During an edit, a slot can be a hole that is not yet counted as gone. */
  private long betweenEdits(LongSupplier counting) {
    long stamp = editLock.tryOptimisticRead();
    long result = counting.getAsLong();
    if (editLock.validate(stamp)) {
      return result;
    }
    stamp = editLock.readLock();
    try {
      return counting.getAsLong();
    } finally {
      editLock.unlockRead(stamp);
    }
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public void setCapacity(int newCapacity) {
    long stamp = editLock.writeLock();
    try {
      if (newCapacity < capacity) {
        for (Slots<E> lane : open) {
          LaneShares.revoke(lane);
        }
      }
      capacity = newCapacity;
    } finally {
      editLock.unlockWrite(stamp);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Its cursors walk only its lanes.
  public boolean remove(Position<E> seen) {
    long stamp = editLock.writeLock();
    try {
      return ((Slots<E>) seen.chain()).remove(seen);
    } finally {
      editLock.unlockWrite(stamp);
    }
  }

  /** Walks one lane after another. */
  @Override
  public Cursor<E> cursor() {
    Slots<E>[] lanes = open;
    if (lanes.length == 1) {
      return lanes[0].cursor();
    }
    Queue<Cursor<E>> cursors = new ArrayDeque<>(lanes.length);
    for (Slots<E> lane : lanes) {
      cursors.add(lane.cursor());
    }
    return wanted -> {
      for (; !cursors.isEmpty(); cursors.remove()) {
        Position<E> seen = cursors.element().next(wanted);
        if (seen != null) {
          return seen;
        }
      }
      return null;
    };
  }

  @Override
  public long progress() {
    long progress = 0;
    for (Slots<E> lane : open) {
      progress += lane.progress();
    }
    return progress;
  }
}
