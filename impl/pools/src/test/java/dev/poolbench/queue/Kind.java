package dev.poolbench.queue;

/** The library's public queues, for tests that hold for both. */
enum Kind {
  TASK,
  LANES;

  <E> WaitingQueue<E> create(int capacity) {
    return this == TASK ? new TaskQueue<>(capacity) : new LaneQueue<>(capacity);
  }

  <E> WaitingQueue<E> create(int capacity, int segmentLength) {
    return this == TASK
        ? new TaskQueue<>(capacity, segmentLength)
        : new LaneQueue<>(capacity, 4, segmentLength);
  }
}
