package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/**
 * Completed tasks per microsecond when it is the workers who submit.
 *
 * <pre>java -jar benchmarks.jar Nested</pre>
 */
public class Nested extends ShortTaskBenchmark {
  private static final int TREE_DEPTH = 12;
  private static final int TREE_SIZE = (1 << TREE_DEPTH) - 1;
  private static final int CHAINS = 64;
  private static final int LINKS = 64;

  /** Each task submits two more, down to the leaves of a binary tree. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(TREE_SIZE)
  public void fanOut() throws InterruptedException {
    CountDownLatch leaves = new CountDownLatch((TREE_SIZE + 1) / 2);
    contender.executor().execute(new Branch(contender.executor(), TREE_DEPTH, leaves));
    MeasuredPool.await(leaves);
  }

  private final class Branch extends Once {
    private final Executor pool;
    private final int depth;
    private final CountDownLatch leaves;

    Branch(Executor pool, int depth, CountDownLatch leaves) {
      this.pool = pool;
      this.depth = depth;
      this.leaves = leaves;
    }

    @Override
    public void run() {
      begin();
      if (depth == 1) {
        leaves.countDown();
      } else {
        pool.execute(new Branch(pool, depth - 1, leaves));
        pool.execute(new Branch(pool, depth - 1, leaves));
      }
    }
  }

  /** Chains of {@code thenApplyAsync}, side by side. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(CHAINS * LINKS)
  public void futureChains() throws Exception {
    CompletableFuture<Integer> start = new CompletableFuture<>();
    CompletableFuture<?>[] ends = new CompletableFuture<?>[CHAINS];
    for (int chain = 0; chain < CHAINS; chain++) {
      CompletableFuture<Integer> end = start;
      for (int link = 0; link < LINKS; link++) {
        end = end.thenApplyAsync(this::next, contender.executor());
      }
      ends[chain] = end;
    }
    start.complete(0);
    CompletableFuture.allOf(ends).get(MeasuredPool.PATIENCE.toSeconds(), SECONDS);
    // A future lets each of its stages run only once.
    for (CompletableFuture<?> end : ends) {
      if (!end.join().equals(LINKS)) {
        throw new IllegalStateException("a chain skipped a stage");
      }
    }
  }

  private int next(int count) {
    doWork();
    return count + 1;
  }
}
