package dev.poolbench.stress.program;

import static dev.poolbench.stress.program.Fixture.require;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolbench.pool.ThreadPool;
import dev.poolbench.stress.program.ProgramThread.Condition;
import dev.poolbench.testkit.Thrown;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A pool, the record of its tasks and workers, and what must be true of it when it is quiescent.
 */
final class PoolFixture implements Fixture {
  /** A program in a loop queues thousands of blocking jobs, which are then no longer held. */
  private static final int MOST_RELEASES = 12;

  final JobOutcomes outcomes = new JobOutcomes();
  final Condition futuresEnd;
  final Condition poolEnds;
  final ThreadPoolExecutor pool;

  /** Registered actions that have yet to run at termination. */
  final AtomicInteger pendingTerminationActions = new AtomicInteger();

  /** The newest job that the pool has accepted, which cancelling and removing steps aim at. */
  volatile @Nullable Job latest;

  private final PoolSetup setup;
  private final Set<Thread> workers = ConcurrentHashMap.newKeySet();

  /** The workers that are submitting a child. */
  private final Set<Thread> parents = ConcurrentHashMap.newKeySet();

  private final Queue<Job> blocked = new ConcurrentLinkedQueue<>();
  private final AtomicInteger threadsNotStarted = new AtomicInteger();
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicInteger highestMax = new AtomicInteger();
  private final AtomicInteger highestCapacity = new AtomicInteger();
  private final AtomicInteger lowestMax = new AtomicInteger(Integer.MAX_VALUE);
  private final AtomicInteger lowestCapacity = new AtomicInteger(Integer.MAX_VALUE);
  private final AtomicInteger jobs = new AtomicInteger();
  private final AtomicInteger releases = new AtomicInteger();
  private volatile boolean interruptsExpected;
  private volatile boolean stopped;
  private volatile @Nullable String fault;

  PoolFixture(PoolSetup setup) {
    this.setup = setup;
    pool = setup.newPool().apply(this);
    expectMax(pool.getMaximumPoolSize());
    expectCapacity(pool.getQueue().remainingCapacity());
    futuresEnd = new Condition("no task is blocked", this::canMakeProgress, this::stepTowardsEnd);
    poolEnds =
        new Condition(
            "the pool is shut down and no task is blocked",
            () -> pool.isShutdown() && canMakeProgress(),
            this::stepTowardsEnd);
  }

  private boolean canMakeProgress() {
    return blocked.isEmpty() && !isStrandedAsInJdk();
  }

  /**
   * When a shutdown refuses a worker that is being started, the JDK's pool forgets the tasks that
   * were queued for it. The contract reports that once; here it would hide the rest.
   */
  private boolean isStrandedAsInJdk() {
    return !setup.strict()
        && threadsNotStarted.get() > 0
        && pool.isShutdown()
        && !stopped
        && pool.getPoolSize() == 0
        && !pool.getQueue().isEmpty();
  }

  ThreadPool ours() {
    return (ThreadPool) pool;
  }

  /** Called before a step sets the maximum size. */
  void expectMax(int max) {
    highestMax.accumulateAndGet(max, Math::max);
    lowestMax.accumulateAndGet(max, Math::min);
  }

  /** Called before a step sets the capacity. */
  void expectCapacity(int capacity) {
    highestCapacity.accumulateAndGet(capacity, Math::max);
    lowestCapacity.accumulateAndGet(capacity, Math::min);
  }

  /** The pool cannot have been full if it has had fewer other jobs than it always had places. */
  void noteRejection() {
    noteFaultIf(
        setup.built()
            && !pool.isShutdown()
            && jobs.get() - 1 < lowestMax.get() + lowestCapacity.get(),
        "a task was rejected while a worker or a place in the queue was free");
  }

  Job newJob(Job.Kind kind) {
    jobs.incrementAndGet();
    Job job = new Job(kind, this);
    outcomes.expect(job);
    return job;
  }

  void give(Job.Kind kind, BiConsumer<ThreadPoolExecutor, Job> submission) {
    Job job = newJob(kind);
    try {
      submission.accept(pool, job);
      latest = job;
    } catch (RejectedExecutionException e) {
      outcomes.note(job, "rejected");
    } catch (Job.Planted e) {
      // The policy ran it here.
    }
  }

  Thread newThread(Runnable worker) {
    Thread thread = new Thread(() -> work(worker), "program-worker");
    thread.setDaemon(true);
    threadsNotStarted.incrementAndGet();
    return thread;
  }

  private void work(Runnable worker) {
    workers.add(Thread.currentThread());
    threadsNotStarted.decrementAndGet();
    try {
      worker.run();
    } catch (Job.Planted expected) {
      // Fray would report it as a bug.
    } catch (RuntimeException | Error e) {
      fault = "a worker died, as " + Thrown.describe(e);
    } finally {
      workers.remove(Thread.currentThread());
    }
  }

  void run(Job job) {
    outcomes.note(job, "ran");
    // A policy may run it on the submitter, to whom none of this applies.
    if (workers.contains(Thread.currentThread()) && !parents.contains(Thread.currentThread())) {
      noteFaultIf(running.incrementAndGet() > highestMax.get(), "more tasks ran than the maximum");
      WatcherRequests.makeOn(pool.getQueue());
      if (job.kind.hasAChild()) {
        giveAChild();
      }
      boolean interrupted = job.kind.blocks() ? block(job) : Thread.currentThread().isInterrupted();
      noteFaultIf(interrupted && !interruptsExpected && !job.cancelled, "a task was interrupted");
      noteFaultIf(pool.isTerminated(), "a task ran after termination");
      running.decrementAndGet();
    }
    if (job.kind == Job.Kind.THROWING) {
      throw new Job.Planted();
    }
  }

  private void giveAChild() {
    parents.add(Thread.currentThread());
    try {
      give(Job.Kind.QUICK, ThreadPoolExecutor::execute);
    } finally {
      parents.remove(Thread.currentThread());
    }
  }

  /** True if the job was interrupted. */
  private boolean block(Job job) {
    if (releases.get() >= MOST_RELEASES) {
      return false;
    }
    blocked.add(job);
    try {
      job.released.await();
      return false;
    } catch (InterruptedException e) {
      blocked.remove(job);
      return true;
    }
  }

  private void noteFaultIf(boolean wrong, String symptom) {
    if (wrong) {
      fault = symptom;
    }
  }

  void interruptAWorker() {
    interruptsExpected = true;
    workers.stream().findAny().ifPresent(Thread::interrupt);
  }

  void shutdownNow() {
    interruptsExpected = true;
    pool.shutdownNow().forEach(task -> outcomes.noteHandedBack(task, "returned"));
    stopped = true;
  }

  @Override
  public Optional<String> findStall() {
    if (isStrandedAsInJdk()) {
      return Optional.empty();
    }
    int busy = blocked.size();
    int queued = pool.getQueue().size();
    int size = pool.getPoolSize();
    String stall = null;
    if (stopped && busy + queued > 0) {
      stall = "after shutdownNow, %d tasks are blocked and %d queued".formatted(busy, queued);
    } else if (queued > 0 && busy < Math.max(size, workersNeededForBacklog())) {
      stall =
          "a task waits in the queue, with %d workers of which %d are busy".formatted(size, busy);
    } else if (queued > highestCapacity.get()) {
      stall = "the queue holds %d tasks, past its bound".formatted(queued);
    } else if (busy == 0 && pool.isShutdown() && !(pool.isTerminated() && workers.isEmpty())) {
      stall = "the pool has no task left, and never terminates or leaves a thread behind";
    } else if (busy == 0 && size > keptWhenIdle()) {
      stall = "%d workers stay idle, where at most %d should".formatted(size, keptWhenIdle());
    }
    return Optional.ofNullable(stall);
  }

  private int workersNeededForBacklog() {
    if (setup.threadsFirst()) {
      return pool.getMaximumPoolSize();
    }
    return setup.strict() ? Math.max(1, pool.getCorePoolSize()) : 1;
  }

  /** The JDK's setters are not atomic, so a race of two can leave its workers on the old values. */
  private int keptWhenIdle() {
    if (!setup.strict()) {
      return highestMax.get();
    }
    if (pool.getKeepAliveTime(NANOSECONDS) > PoolSetup.AT_ONCE.toNanos()) {
      return pool.getMaximumPoolSize();
    }
    return pool.allowsCoreThreadTimeOut() ? 0 : pool.getCorePoolSize();
  }

  /** Releases tasks first, since a shutdown would start a worker and so hide a missing one. */
  @Override
  public boolean stepTowardsEnd() {
    Job held = blocked.poll();
    if (held != null) {
      releases.incrementAndGet();
      held.released.countDown();
    } else if (!pool.isShutdown()) {
      pool.shutdown();
    } else if (isStrandedAsInJdk()) {
      shutdownNow();
    } else {
      return !(pool.isTerminated() && workers.isEmpty());
    }
    return true;
  }

  @Override
  public void verify() {
    require(fault == null, String.valueOf(fault));
    outcomes.verify();
    require(
        pendingTerminationActions.get() == 0, "an action for termination did not run exactly once");
    require(
        !setup.strict() || pool.getLargestPoolSize() <= highestMax.get(),
        "the pool grew past its maximum size");
  }

  @Override
  public void abandon() {
    releases.set(MOST_RELEASES);
    blocked.forEach(job -> job.released.countDown());
    pool.shutdownNow();
  }
}
