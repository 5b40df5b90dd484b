package dev.poolbench.queue;

/** Divides one exact bound among lanes. Its caller holds the lock of the {@link Lanes}. */
final class LaneShares {
  // A lane's own capacity is its share, and its claim is the larger of its share and its size. A
  // lane never grows past its claim, and a claim rises only here, out of what no lane has claimed.
  // So no offer lands while the lanes together hold the whole capacity, although an offer that
  // stays within its share looks at no other lane.

  private LaneShares() {}

  /** Gives a lane that is full some of the room that is left, if there is any. */
  static void enlarge(Slots<?> lane, Slots<?>[] lanes, int capacity, int mostLanes) {
    if (capacity == Integer.MAX_VALUE) {
      lane.setCapacity(capacity);
      return;
    }
    long unclaimed = capacity - claims(lanes);
    if (unclaimed <= 0) {
      for (Slots<?> other : lanes) {
        if (other != lane) {
          revoke(other);
        }
      }
      unclaimed = capacity - claims(lanes);
    }
    if (unclaimed > 0) {
      // Only a part, or each lane would take back from the others what they had just been given.
      lane.setCapacity((int) (claimOf(lane) + (unclaimed + mostLanes - 1) / mostLanes));
    }
  }

  /** Once this returns, no offer lands in the lane until it has a new share. */
  static void revoke(Slots<?> lane) {
    lane.setCapacity(0);
  }

  private static long claims(Slots<?>[] lanes) {
    long sum = 0;
    for (Slots<?> lane : lanes) {
      sum += claimOf(lane);
    }
    return sum;
  }

  /** The size errs low only if an offer lands meanwhile, and then it is within the share. */
  private static long claimOf(Slots<?> lane) {
    return Math.max(lane.capacity(), lane.size());
  }
}
