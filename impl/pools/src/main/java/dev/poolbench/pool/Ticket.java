package dev.poolbench.pool;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A task as a pool with timing or a decorator holds it. Nothing outside the pool sees one.
 *
 * <p>Not a record, since two tickets for one task must stay distinct.
 */
final class Ticket implements Runnable {
  private final Runnable own;
  private final Runnable decorated;
  private final @Nullable TimingRecorder recorder;
  private final long issuedNanos;

  Ticket(Runnable own, Runnable decorated, @Nullable TimingRecorder recorder) {
    this.own = own;
    this.decorated = requireNonNull(decorated, "the decorator returned null");
    this.recorder = recorder;
    this.issuedNanos = recorder == null ? 0 : System.nanoTime();
  }

  /** The caller's own task. */
  static Runnable unwrap(Runnable task) {
    return task instanceof Ticket ticket ? ticket.own : task;
  }

  @Override
  public void run() {
    if (recorder == null) {
      decorated.run();
      return;
    }
    long began = System.nanoTime();
    recorder.recordWait(began - issuedNanos, began);
    try {
      decorated.run();
    } finally {
      long ended = System.nanoTime();
      recorder.recordRun(ended - began, ended);
    }
  }
}
