package dev.poolbench.testkit.contract;

/** What a test may need of a queue. It is found out by trying the queue. */
public enum QueueFeature {
  /** It can be full. */
  BOUND,
  /** It is one of ours, whose bound can be changed. */
  SET_CAPACITY
}
