package dev.poolbench.sizing;

import java.util.Arrays;

/**
 * Moments to come, earliest first. A heap without boxes, since a search plays millions of tasks.
 */
final class Moments {
  private long[] heap = new long[16];
  private int size;

  int size() {
    return size;
  }

  void add(long moment) {
    if (size == heap.length) {
      heap = Arrays.copyOf(heap, size + size / 2);
    }
    int hole = size++;
    for (; hole > 0 && heap[(hole - 1) / 2] > moment; hole = (hole - 1) / 2) {
      heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = moment;
  }

  long removeEarliest() {
    long earliest = heap[0];
    long last = heap[--size];
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && heap[child + 1] < heap[child]) {
        child++;
      }
      if (last <= heap[child]) {
        break;
      }
      heap[hole] = heap[child];
      hole = child;
    }
    heap[hole] = last;
    return earliest;
  }

  void removeUpTo(long now) {
    while (size > 0 && heap[0] <= now) {
      removeEarliest();
    }
  }
}
