package dev.poolbench.queue;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A worker's poller of a {@link LaneQueue}. It serves the worker's own lane first. It steals from
 * the others when that is empty, and visits them at a fixed interval when it is not.
 */
final class LanePoller<E> extends WorkerPoller<E> {
  // Invariant: null means that every item which was queued when the call began has left. Each lane
  // was seen empty during the call, or with one item that has been taken since. That is all that
  // Waiters needs, since whoever adds an item later also signals later.
  //
  // No lane starves: `place` goes round all lanes, by at least one for each OWN_ITEMS +
  // LONGEST_VISIT items. It passes a lane without a visit only if the lane is empty, or if its head
  // has moved since the last time. So a head that stands still is visited within two rounds.

  /** After so many items from its own lane, a worker looks at the others. */
  static final int OWN_ITEMS = 64;

  private final Lanes<E> lanes;
  private final Slots<E> own;
  private final Watch watch;

  private boolean inOwnLane;

  /** The lane that was looked at last, as an index into the open lanes. */
  private int place;

  /** For each open lane, its progress when the interval last brought this worker there. */
  private long[] seenProgress = new long[0];

  /** For a thread that has offered nothing yet. */
  LanePoller(Lanes<E> lanes, Thread worker, Waiters takers, Waiters putters, Watch watch) {
    super(takers, putters);
    this.lanes = lanes;
    this.watch = watch;
    int number = lanes.numberOfNewWorker();
    own = lanes.laneOfWorker(number);
    // Workers may die during their first visit, so they must not all begin in one lane.
    place = number % Math.max(1, lanes.openLanes().length);
    lanes.addWorker(worker, own, this);
  }

  @Override
  @Nullable E takeAfterSearch() {
    if (inOwnLane) {
      inOwnLane = false;
      if (!hasEnded()) {
        // The worker's own lane was empty just now.
        return steal();
      }
      watch.request();
      E visited = visitWaitingLane();
      if (visited != null) {
        return visited;
      }
    }
    E item = takeFromHeadOf(own, OWN_ITEMS);
    inOwnLane = item != null;
    return item != null ? item : steal();
  }

  /** Leaves alone a lane whose worker keeps up, since a visit would slow both. */
  private @Nullable E visitWaitingLane() {
    Slots<E>[] open = lanes.openLanes();
    if (seenProgress.length < open.length) {
      seenProgress = Arrays.copyOf(seenProgress, open.length);
    }
    for (int step = 0; step < open.length; step++) {
      place = Lanes.after(place, open);
      Slots<E> lane = open[place];
      if (lane == own) {
        continue;
      }
      if (lane.isForWorkers && lane.progress() > seenProgress[place]) {
        // Reading a busy lane misses the cache, so this interval ends here, with no visit.
        seenProgress[place] = lane.progress();
        return null;
      }
      E item = takeFromHeadOf(lane, lanes.lengthOfVisitTo(lane));
      if (item != null) {
        return item;
      }
    }
    return null;
  }

  private @Nullable E steal() {
    Slots<E>[] open = lanes.openLanes();
    for (int step = 0; step < open.length; step++) {
      place = Lanes.after(place, open);
      E item = open[place] == own ? null : stealFrom(open[place]);
      if (item != null) {
        // An idle worker finishes what an outside task has begun before it takes the next. From
        // another worker it takes a whole range, so that it need not disturb that one again soon.
        if (!open[place].isForWorkers) {
          endAtOwnOffer();
        }
        return item;
      }
    }
    end();
    return null;
  }

  private @Nullable E stealFrom(Slots<E> lane) {
    while (lane.findRange(this, lanes.lengthOfVisitTo(lane))) {
      boolean isLone = lane.isForWorkers && hasOneItemAtMost();
      if (isLone) {
        // Most often a task submits its successor just before it ends, and its worker is faster.
        keepOnlyTheFirst();
        Backoff.afterLoss(1);
      }
      E item = next();
      if (item != null || isLone) {
        return item;
      }
    }
    return null;
  }
}
