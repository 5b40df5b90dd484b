package dev.poolbench.stress.program;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What a program gives to a pool. */
final class Job implements Runnable {
  enum Kind {
    QUICK,
    /** Keeps its worker until the coordinator releases it, or it is interrupted. */
    BLOCKING,
    THROWING,
    /** Submits a quick job, and ends. */
    PARENT,
    /** Submits a quick job, and then blocks. */
    BLOCKING_PARENT;

    boolean blocks() {
      return this == BLOCKING || this == BLOCKING_PARENT;
    }

    boolean hasAChild() {
      return this == PARENT || this == BLOCKING_PARENT;
    }
  }

  /** What a throwing job throws. */
  static final class Planted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Planted() {
      super("planted", null, false, false);
    }
  }

  final Kind kind;
  final CountDownLatch released = new CountDownLatch(1);
  private final PoolFixture fixture;

  /** What the pool holds in this job's place, if it came through {@code submit}. */
  volatile @Nullable Future<?> future;

  /** Whether the program has given up on it, so that it may be interrupted or never run. */
  volatile boolean cancelled;

  Job(Kind kind, PoolFixture fixture) {
    this.kind = kind;
    this.fixture = fixture;
  }

  @Override
  public void run() {
    fixture.run(this);
  }

  /** The object that the queue shows for this job. */
  Runnable asQueued() {
    return future instanceof Runnable task ? task : this;
  }
}
