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
public class Nested extends PoolBenchmark {
  private static final int TREE_DEPTH = 12;
  private static final int TREE_SIZE = (1 << TREE_DEPTH) - 1;
  private static final int CHAINS = 64;
  private static final int LINKS = 64;

  @Override
  int replicasWanted() {
    return PoolReplicas.MANY;
  }

  /** Each task submits two more, down to the leaves of a binary tree. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(TREE_SIZE)
  public void fanOut() throws InterruptedException {
    CountDownLatch leaves = new CountDownLatch((TREE_SIZE + 1) / 2);
    branch(contender.executor(), TREE_DEPTH, leaves);
    MeasuredPool.await(leaves);
  }

  private static void branch(Executor executor, int depth, CountDownLatch leaves) {
    executor.execute(
        () -> {
          if (depth == 1) {
            leaves.countDown();
          } else {
            branch(executor, depth - 1, leaves);
            branch(executor, depth - 1, leaves);
          }
        });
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
        end = end.thenApplyAsync(count -> count + 1, contender.executor());
      }
      ends[chain] = end;
    }
    start.complete(0);
    CompletableFuture.allOf(ends).get(MeasuredPool.PATIENCE.toSeconds(), SECONDS);
  }
}
