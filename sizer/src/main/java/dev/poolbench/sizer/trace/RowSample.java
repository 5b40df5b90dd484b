package dev.poolbench.sizer.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * A uniform reservoir sample of rows. A row with unknown or disturbed times copies those of a
 * sampled one.
 */
final class RowSample {
  private static final int MOST = 1000;

  private final RandomGenerator random = new SplittableRandom(0);
  private final List<Integer> rows = new ArrayList<>();
  private int offered;

  void offer(int row) {
    int place = random.nextInt(++offered);
    if (rows.size() < MOST) {
      rows.add(row);
    } else if (place < MOST) {
      rows.set(place, row);
    }
  }

  int offered() {
    return offered;
  }

  int draw() {
    return rows.get(random.nextInt(rows.size()));
  }
}
