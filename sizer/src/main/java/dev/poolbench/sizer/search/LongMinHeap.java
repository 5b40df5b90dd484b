package dev.poolbench.sizer.search;

import java.util.Arrays;

/** A min-heap of longs. It does not box them, since a search simulates millions of tasks. */
final class LongMinHeap {
  private long[] heap = new long[16];
  private int size;

  int size() {
    return size;
  }

  void add(long value) {
    if (size == heap.length) {
      heap = Arrays.copyOf(heap, size + size / 2);
    }
    int hole = size++;
    for (; hole > 0 && heap[(hole - 1) / 2] > value; hole = (hole - 1) / 2) {
      heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = value;
  }

  long removeMin() {
    long min = heap[0];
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
    return min;
  }

  void removeUpTo(long limit) {
    while (size > 0 && heap[0] <= limit) {
      removeMin();
    }
  }
}
