package dev.poolbench.tune;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolbench.internal.Daemons;
import dev.poolbench.internal.Uncaught;
import dev.poolbench.monitor.Settings;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.tune.Decision.Reason;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pool at about the fewest workers that keep its tasks from waiting, and at no more than do
 * any good. A daemon thread of its own watches the pool, and sets the core and maximum size alike.
 *
 * <p>It ends when it is closed, when the pool terminates, or when anybody else changes either size.
 * The pool then keeps the sizes that it has.
 */
public final class AutoSize implements AutoCloseable {
  private final ThreadPool pool;
  private final CountDownLatch ended = new CountDownLatch(1);
  private final DecisionLog log = new DecisionLog(() -> ended.getCount() > 0);

  /** Held over each decision, so that they come one at a time and none follows {@link #close}. */
  private final ReentrantLock resizing = new ReentrantLock();

  /** A submitter makes decisions too, but only the sizing thread calls the listener. */
  private final Queue<Decision> unreported = new ConcurrentLinkedQueue<>();

  /** Guarded by {@link #resizing}. */
  private int size;

  /** Lets an overloaded pool reject without taking the lock. */
  private volatile int mostWhenFull;

  private volatile Runnable stopAwaitingTermination = () -> {};
  private volatile Runnable stopGrowingWhenFull = () -> {};

  /** Describes an {@link AutoSize}. */
  public static final class Builder {
    private final ThreadPool pool;
    private int min;
    private int max;
    private Consumer<? super Decision> listener = decision -> {};
    private @Nullable String jmxName;

    private Builder(ThreadPool pool) {
      this.pool = requireNonNull(pool);
    }

    /** Sets the fewest and the most workers. A pool whose tasks all hang grows to the most. */
    public Builder between(int min, int max) {
      if (min < 1 || max < min) {
        throw new IllegalArgumentException(
            "need 1 <= min <= max, not min " + min + " and max " + max);
      }
      this.min = min;
      this.max = max;
      return this;
    }

    /**
     * Hears of each decision once it is applied, on the sizing thread, which waits for it. What it
     * throws goes to that thread's uncaught exception handler, and the sizing goes on.
     */
    public Builder listener(Consumer<? super Decision> listener) {
      this.listener = requireNonNull(listener);
      return this;
    }

    /**
     * Registers an {@link AutoSizeMXBean} as {@code dev.poolbench:type=AutoSize,name=NAME}, until
     * it is closed or the pool terminates.
     */
    public Builder jmx(String name) {
      jmxName = requireNonNull(name);
      return this;
    }

    /**
     * Brings the pool's core size within the bounds, and goes on from there.
     *
     * @throws IllegalArgumentException if no bounds were given
     * @throws IllegalStateException if the name for JMX is taken; the pool is then unchanged
     */
    public AutoSize start() {
      if (max == 0) {
        throw new IllegalArgumentException("give the bounds, with between(min, max)");
      }
      AutoSize sizer = new AutoSize(pool);
      if (jmxName != null) {
        sizer.log.register(jmxName);
      }
      try {
        sizer.begin(min, max, listener);
      } catch (Throwable failure) {
        sizer.close();
        throw failure;
      }
      return sizer;
    }
  }

  private AutoSize(ThreadPool pool) {
    this.pool = pool;
  }

  public static Builder on(ThreadPool pool) {
    return new Builder(pool);
  }

  /** Returns the last 20 decisions, newest first. There is always one. */
  public List<Decision> decisions() {
    return log.latest();
  }

  /** Returns how many decisions have had this reason. */
  public long count(Reason reason) {
    return log.count(reason);
  }

  public boolean isRunning() {
    return log.isRunning();
  }

  @Override
  public void close() {
    locked(ended::countDown);
    log.unregister();
    stopAwaitingTermination.run();
    stopGrowingWhenFull.run();
  }

  /** Only the thread has the listener, so that an ended sizer does not keep it. */
  private void begin(int min, int max, Consumer<? super Decision> listener) {
    int before = pool.getCorePoolSize();
    int first = Math.max(min, Math.min(max, before));
    pool.resize(first, first);
    locked(
        () ->
            record(
                new Decision(
                    now(), before, first, Reason.STARTED, "between " + min + " and " + max)));
    PoolSampler sampler = new PoolSampler(pool);
    ControlLaw law = new ControlLaw(min, max, first, sampler.read());
    mostWhenFull = max;
    stopGrowingWhenFull = pool.whenFull(fullAt -> growWhenFull(law, fullAt));
    // This must not call close: it may run on a thread that a resize, which holds the lock, awaits.
    stopAwaitingTermination =
        pool.whenTerminated(
            () -> {
              ended.countDown();
              log.unregister();
            });
    Daemons.start("poolbench-autosize", () -> control(sampler, law, listener));
  }

  private void control(PoolSampler sampler, ControlLaw law, Consumer<? super Decision> listener) {
    report(listener);
    while (!endsWithin(sampler.nanosToNextSample())) {
      PoolSample sample = sampler.read();
      locked(() -> apply(law, law.decide(sample)));
      report(listener);
    }
    stopGrowingWhenFull.run();
    report(listener);
    // After a manual resize JMX still shows why the sizing ended, until the pool does too.
    if (!log.isRegistered()) {
      stopAwaitingTermination.run();
    }
  }

  /** On a submitter's thread. Of those who found the pool full at one size, only one grows it. */
  private void growWhenFull(ControlLaw law, int fullAt) {
    if (fullAt >= mostWhenFull) {
      return;
    }
    boolean interrupted = Thread.interrupted();
    try {
      // Timed, since the holder may be waiting for a manual resize, from which this task comes.
      if (resizing.tryLock(1, SECONDS)) {
        try {
          apply(law, size == fullAt ? law.growWhenFull() : Optional.empty());
        } finally {
          resizing.unlock();
        }
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void locked(Runnable step) {
    resizing.lock();
    try {
      step.run();
    } finally {
      resizing.unlock();
    }
  }

  private void apply(ControlLaw law, Optional<Resize> wanted) {
    if (!isRunning()) {
      return;
    }
    mostWhenFull = law.mostWhenFull();
    if (wanted.isPresent() && resizeFrom(size, wanted.get().to())) {
      record(wanted.get().madeAt(now()));
    } else if (wanted.isPresent()
        || pool.getCorePoolSize() != size
        || pool.getMaximumPoolSize() != size) {
      record(
          new Decision(
              now(), size, pool.getCorePoolSize(), Reason.RESIZED_BY_HAND, "the sizing has ended"));
      ended.countDown();
    }
  }

  private void record(Decision made) {
    size = made.to();
    log.add(made);
    unreported.add(made);
  }

  /** Checks and changes the sizes in one step, so that a racing manual resize is never undone. */
  private boolean resizeFrom(int ours, int wanted) {
    try {
      return hasSize(
          pool.reconfigure(now -> hasSize(now, ours) ? now.withSizes(wanted, wanted) : now)
              .before(),
          ours);
    } catch (Throwable noThread) {
      // The sizes are set before any worker is started.
      Uncaught.report(noThread);
      return true;
    }
  }

  private static Instant now() {
    return Instant.ofEpochMilli(System.currentTimeMillis());
  }

  private static boolean hasSize(Settings settings, int size) {
    return settings.coreSize() == size && settings.maxSize() == size;
  }

  private void report(Consumer<? super Decision> listener) {
    for (Decision made = unreported.poll(); made != null; made = unreported.poll()) {
      try {
        listener.accept(made);
      } catch (Throwable failure) {
        Uncaught.report(failure);
      }
    }
  }

  private boolean endsWithin(long nanos) {
    try {
      return ended.await(nanos, NANOSECONDS);
    } catch (InterruptedException leftByTheListener) {
      return !isRunning();
    }
  }
}
