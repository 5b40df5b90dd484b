package dev.poolbench.queue;

import dev.poolbench.internal.Handles;
import dev.poolbench.internal.Poller;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Threads that wait for one condition: an item to take, or room to put one. */
final class Waiters {
  // At most one waiter is the searcher: it is awake, or has been woken, and will try again before
  // it parks. While there is a searcher nobody else is woken, so a burst costs a producer one
  // unpark. A searcher that is woken may first nap, while it could not help: see Standby.
  //
  // Invariant: the state "ready, a thread is parked, and there is no searcher" never lasts. Three
  // steps can bring it about, and whoever takes one then looks at the other two facts:
  //
  //   making it ready       is followed by signal();
  //   joining `parked`      is followed by an attempt;
  //   resigning as searcher    is followed by an attempt or by signal().
  //
  // A worker may skip the signal for its own item while a watcher naps. Watch has that argument.
  //
  // An attempt that fails shows that whatever was ready when it began has gone, and one that
  // succeeds ends in signal(). All the accesses are volatile, so the last of the three steps sees
  // the other two.

  /** A timeout that never ends. */
  static final long FOREVER = Poller.FOREVER;

  private static final VarHandle HAS_SEARCHER =
      Handles.field(MethodHandles.lookup(), "hasSearcher", boolean.class);
  private static final VarHandle ENLISTED =
      Handles.field(MethodHandles.lookup(), "enlisted", int.class);

  enum Order {
    NEWEST_FIRST,
    OLDEST_FIRST
  }

  /** One wait. Either a signal claims it, which is the wake-up, or its thread does as it leaves. */
  private static final class Waiter {
    private final AtomicReference<@Nullable Thread> thread =
        new AtomicReference<>(Thread.currentThread());

    /** Null for all but the first caller. */
    @Nullable Thread claim() {
      return thread.getAndSet(null);
    }

    boolean isClaimed() {
      return thread.get() == null;
    }
  }

  private final ConcurrentLinkedDeque<Waiter> parked = new ConcurrentLinkedDeque<>();
  private final Order order;
  private final BooleanSupplier ready;
  private final @Nullable SpinBudget spinBudget;
  private final @Nullable Standby standby;
  private final @Nullable Watch watch;

  private volatile boolean hasSearcher;

  /** Raised before a thread joins {@code parked} and lowered after its claim, so 0 means none. */
  private volatile int enlisted;

  /** About how many waits in {@code parked} their own threads have claimed. */
  private final AtomicInteger abandoned = new AtomicInteger();

  /** Threads that only park. */
  Waiters(Order order, BooleanSupplier ready) {
    this(order, ready, null, null, null);
  }

  Waiters(
      Order order,
      BooleanSupplier ready,
      @Nullable SpinBudget spinBudget,
      @Nullable Standby standby,
      @Nullable Watch watch) {
    this.order = order;
    this.ready = ready;
    this.spinBudget = spinBudget;
    this.standby = standby;
    this.watch = watch;
  }

  /** Makes a parked thread the searcher, if there is work for one and no searcher yet. */
  void signal() {
    // Every offer and poll comes here, and nearly all leave at once.
    if (needsSignal()) {
      wakeSearcher();
    }
  }

  boolean needsSignal() {
    return enlisted > 0 && !hasSearcher;
  }

  private void wakeSearcher() {
    while (!hasSearcher && !parked.isEmpty() && ready.getAsBoolean() && tryAppointSearcher()) {
      Waiter waiter = parked.pollFirst();
      Thread thread = waiter == null ? null : waiter.claim();
      if (thread != null) {
        LockSupport.unpark(thread);
        return;
      }
      // The waiter left. Look again: another may have parked, and a signal been skipped, while we
      // held the role.
      hasSearcher = false;
    }
  }

  /** Repeats an attempt until it gives a result. Null if time runs out first. */
  <T> @Nullable T await(Supplier<@Nullable T> attempt, long timeoutNanos)
      throws InterruptedException {
    long start = timeoutNanos == FOREVER ? 0 : System.nanoTime();
    long remainingNanos = timeoutNanos;
    boolean searcher = tryAppointSearcher();
    boolean watcher = false;
    boolean countsAsAwake = true;
    try {
      if (searcher && spinBudget != null) {
        T result = spinBudget.afterHeadStart(attempt, ready);
        if (result != null) {
          return result;
        }
      }
      while (remainingNanos > 0) {
        T result = searcher ? search(attempt, remainingNanos) : null;
        if (result != null) {
          return result;
        }
        watcher = watch != null && watch.renew(watcher);
        Waiter self = enlist();
        if (searcher) {
          hasSearcher = false;
        }
        try {
          // Closes the race with a signal that came too early to see us, or left it to the
          // searcher.
          result = attempt.get();
          if (result != null) {
            return result;
          }
          if (standby != null && countsAsAwake) {
            standby.noteParking();
          }
          park(self, watcher ? Math.min(remainingNanos, Backoff.NAP_NANOS) : remainingNanos);
        } finally {
          // A signal that claims us has made us the searcher, even if we are about to leave.
          searcher = !withdraw(self);
        }
        countsAsAwake = searcher;
        if (searcher && standby != null) {
          standby.napWhileOthersKeepUp(remaining(start, timeoutNanos), ready);
        }
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        remainingNanos = remaining(start, timeoutNanos);
      }
      return attempt.get();
    } finally {
      if (searcher) {
        hasSearcher = false;
      }
      if (watcher && watch != null) {
        watch.resign();
      }
      // Wakes a successor for whatever arrived while we were the searcher or the watcher.
      signal();
    }
  }

  private static long remaining(long startNanos, long timeoutNanos) {
    return timeoutNanos == FOREVER ? FOREVER : timeoutNanos - (System.nanoTime() - startNanos);
  }

  private boolean tryAppointSearcher() {
    return !hasSearcher && HAS_SEARCHER.compareAndSet(this, false, true);
  }

  private <T> @Nullable T search(Supplier<@Nullable T> attempt, long timeoutNanos) {
    T result = attempt.get();
    return result != null || spinBudget == null ? result : spinBudget.spin(attempt, timeoutNanos);
  }

  private Waiter enlist() {
    Waiter self = new Waiter();
    ENLISTED.getAndAdd(this, 1);
    if (order == Order.NEWEST_FIRST) {
      parked.addFirst(self);
    } else {
      parked.addLast(self);
    }
    return self;
  }

  /** False if a signal came first. */
  private boolean withdraw(Waiter self) {
    boolean withdrawn = self.claim() != null;
    ENLISTED.getAndAdd(this, -1);
    // Searching for each wait alone would make many time-outs take quadratic time.
    if (withdrawn && abandoned.incrementAndGet() > enlisted) {
      abandoned.set(0);
      parked.removeIf(Waiter::isClaimed);
    }
    return withdrawn;
  }

  private void park(Waiter self, long nanos) {
    // The last attempt may have waited for a lock, and spent our unpark there. A signal claims
    // and then unparks, so if we find no claim, that unpark is still to come.
    if (self.isClaimed()) {
      return;
    }
    if (nanos == FOREVER) {
      LockSupport.park(this);
    } else {
      LockSupport.parkNanos(this, nanos);
    }
  }
}
