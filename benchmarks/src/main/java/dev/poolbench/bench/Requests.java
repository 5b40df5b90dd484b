package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Arrivals;
import dev.poolbench.sizer.load.AsyncTask;
import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.load.OpenLoop;
import dev.poolbench.sizer.load.Ticker;
import dev.poolbench.sizer.load.Work;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Param;

/**
 * A service's requests, {@code rate} a second in an open loop. Each fans out into ten computations
 * of 20 µs and two waits of 5 ms, which block their workers, and joins them with {@code
 * CompletableFuture}. A request is timed from when it was due until its last part ends, and fails
 * if any part is rejected.
 *
 * <pre>java -jar benchmarks.jar Requests -p pool=cas,forkjoin -p workers=16 -p rate=1000</pre>
 */
public class Requests extends OpenLoopBenchmark {
  private static final int COMPUTATIONS = 10;
  private static final int WAITS = 2;

  @Param("100")
  public int rate;

  @Override
  OpenLoop newLoad() {
    return load(rate, new Work(MICROSECONDS.toNanos(20), 0), new Work(0, MILLISECONDS.toNanos(5)));
  }

  @Override
  OpenLoop newLoadForCompiling() {
    return load(10_000, new Work(200, 0), new Work(0, 1));
  }

  private OpenLoop load(int perSecond, Work computation, Work wait) {
    Executor pool = contender.executor();
    AsyncTask request = () -> fanOut(pool, computation, wait);
    Iterator<Arrival<Work>> times =
        new Arrivals(perSecond, 1)
            .schedule(
                (nanos, random) -> new Arrival<>(nanos, 0, wait),
                Long.MAX_VALUE,
                System.nanoTime());
    Iterator<Arrival<AsyncTask>> schedule =
        Stream.generate(() -> new Arrival<>(times.next().nanos(), 0, request)).iterator();
    return new OpenLoop(List.of(pool), schedule, Ticker.SYSTEM);
  }

  /** The waits go first, as in a handler that calls other services and computes meanwhile. */
  private static CompletionStage<?> fanOut(Executor pool, Work computation, Work wait) {
    CompletableFuture<?>[] parts = new CompletableFuture<?>[WAITS + COMPUTATIONS];
    try {
      for (int i = 0; i < parts.length; i++) {
        parts[i] = CompletableFuture.runAsync(i < WAITS ? wait : computation, pool);
      }
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(e);
    }
    return CompletableFuture.allOf(parts);
  }

  @Override
  void report(LoadResult window, long workerCpuNanos) {
    SecondaryRows.report(new SecondaryRows.Load(window, workerCpuNanos, 0, "failed"));
  }
}
