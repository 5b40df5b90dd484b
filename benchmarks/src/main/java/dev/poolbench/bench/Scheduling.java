package dev.poolbench.bench;

import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/**
 * Completed tasks per microsecond, in the four shapes with which the schedulers of Tokio, Go and
 * ZIO are measured.
 *
 * <pre>java -jar benchmarks.jar Scheduling -p pool=cas,forkjoin,kotlin -p queue=task,lanes</pre>
 */
public class Scheduling extends ShortTaskBenchmark {
  /**
   * These four, and the other benchmarks in which a scheduler matters most. They have one score.
   */
  public static final List<String> SET =
      List.of(
          "Scheduling.chain",
          "Scheduling.pingPong",
          "Scheduling.yieldMany",
          "Scheduling.busyRemote",
          "Nested.fanOut",
          "Nested.futureChains",
          "Distinct.futures");

  private static final int DEPTH = 1000;
  private static final int PAIRS = 1000;
  private static final int ROUND_TRIPS = 2;
  private static final int YIELDERS = 200;
  private static final int YIELDS = 1000;
  private static final int REMOTE_TASKS = 1000;
  private static final int LOCAL_TASKS = 3000;

  /** One task submits the next, 1,000 deep. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(DEPTH)
  public void chain() throws InterruptedException {
    CountDownLatch end = new CountDownLatch(1);
    contender.executor().execute(new Link(contender.executor(), DEPTH, end));
    MeasuredPool.await(end);
  }

  /** A task starts 1,000 pairs, and each pair passes a message there and back twice. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(PAIRS * ROUND_TRIPS * 2)
  public void pingPong() throws InterruptedException {
    Executor pool = contender.executor();
    CountDownLatch pairs = new CountDownLatch(PAIRS);
    pool.execute(
        () -> {
          for (int i = 0; i < PAIRS; i++) {
            pool.execute(new Ping(pool, ROUND_TRIPS, pairs));
          }
        });
    MeasuredPool.await(pairs);
  }

  /** 200 tasks each submit themselves again, until they have run 1,000 times. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(YIELDERS * YIELDS)
  public void yieldMany() throws InterruptedException {
    CountDownLatch yielders = new CountDownLatch(YIELDERS);
    for (int i = 0; i < YIELDERS; i++) {
      contender.executor().execute(new Yielder(contender.executor(), yielders));
    }
    MeasuredPool.await(yielders);
  }

  /**
   * 1,000 tasks come from outside while each worker is busy with a chain of its own. The chains
   * end, since a pool that serves a worker's own tasks first might otherwise never run the others.
   */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(LOCAL_TASKS + REMOTE_TASKS)
  public void busyRemote() throws InterruptedException {
    Executor pool = contender.executor();
    int chains = Math.min(workers, LOCAL_TASKS);
    CountDownLatch ends = new CountDownLatch(chains + REMOTE_TASKS);
    for (int i = 0; i < chains; i++) {
      // The lengths add up to LOCAL_TASKS exactly.
      pool.execute(new Link(pool, (LOCAL_TASKS + i) / chains, ends));
    }
    for (int i = 0; i < REMOTE_TASKS; i++) {
      pool.execute(new CountDown(ends));
    }
    MeasuredPool.await(ends);
  }

  private final class Link extends Once {
    private final Executor pool;
    private final int length;
    private final CountDownLatch end;

    Link(Executor pool, int length, CountDownLatch end) {
      this.pool = pool;
      this.length = length;
      this.end = end;
    }

    @Override
    public void run() {
      begin();
      if (length == 1) {
        end.countDown();
      } else {
        pool.execute(new Link(pool, length - 1, end));
      }
    }
  }

  private final class Ping extends Once {
    private final Executor pool;
    private final int trips;
    private final CountDownLatch end;

    Ping(Executor pool, int trips, CountDownLatch end) {
      this.pool = pool;
      this.trips = trips;
      this.end = end;
    }

    @Override
    public void run() {
      begin();
      pool.execute(new Pong(this));
    }
  }

  private final class Pong extends Once {
    private final Ping message;

    Pong(Ping message) {
      this.message = message;
    }

    @Override
    public void run() {
      begin();
      if (message.trips == 1) {
        message.end.countDown();
      } else {
        message.pool.execute(new Ping(message.pool, message.trips - 1, message.end));
      }
    }
  }

  /** A run too many leaves two submissions under way, so the count goes below zero. */
  private final class Yielder implements Runnable {
    private final Executor pool;
    private final CountDownLatch end;
    private int runsLeft = YIELDS;

    Yielder(Executor pool, CountDownLatch end) {
      this.pool = pool;
      this.end = end;
    }

    @Override
    public void run() {
      doWork();
      int left = --runsLeft;
      if (left > 0) {
        pool.execute(this);
      } else if (left == 0) {
        end.countDown();
      } else {
        noteSecondRun();
      }
    }
  }
}
