package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Named.named;

import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Tasks that submit tasks, on each of our pools and queues, and on the JDK's. */
@ParameterizedClass
@MethodSource("pools")
class NestedTasksTest extends PoolFixture {
  @Parameter IntFunction<ThreadPoolExecutor> ofSize;

  private ThreadPoolExecutor pool;

  static Stream<Named<IntFunction<ThreadPoolExecutor>>> pools() {
    IntFunction<ThreadPoolExecutor> jdk =
        size -> new ThreadPoolExecutor(size, size, 0, SECONDS, new LinkedBlockingQueue<>());
    return Stream.concat(
        Stream.of(named("jdk", jdk)),
        Stream.of(Variant.values())
            .flatMap(
                variant ->
                    Stream.of(
                        named(variant + " with task", ours(variant, TaskQueue::new)),
                        named(variant + " with lanes", ours(variant, LaneQueue::new)))));
  }

  private static IntFunction<ThreadPoolExecutor> ours(
      Variant variant, Supplier<BlockingQueue<Runnable>> queue) {
    return size -> ThreadPool.builder().variant(variant).size(size).queue(queue.get()).build();
  }

  private void start(int workers) {
    pool = kept(ofSize.apply(workers));
    pool.prestartAllCoreThreads();
  }

  private void chain(int links, Runnable last) {
    pool.execute(links == 0 ? last : () -> chain(links - 1, last));
  }

  private void submitUntilTheGateOpens() {
    if (gate.getCount() > 0) {
      pool.execute(this::submitUntilTheGateOpens);
    }
  }

  /** The long chain lets the idle worker learn that its help is not needed. */
  @Test
  void parentThatBlocksOnItsChild_afterALongChain_neverStrandsIt() throws Exception {
    start(2);
    for (int round = 0; round < 100; round++) {
      CountDownLatch parentEnded = new CountDownLatch(1);
      chain(
          100 * round,
          () -> {
            CompletableFuture.runAsync(() -> {}, pool).join();
            parentEnded.countDown();
          });
      assertThat(parentEnded.await(20, SECONDS)).as("round %d", round).isTrue();
    }
  }

  @Test
  void workersThatSubmitForEver_starveNeitherAnOutsideTask_norABlockedParentsChild() {
    start(3);
    for (int i = 0; i < 3; i++) {
      submitUntilTheGateOpens();
    }

    pool.execute(
        () -> {
          CompletableFuture.runAsync(() -> {}, pool).join();
          started.incrementAndGet();
        });

    awaitStarted(1);
  }

  @Test
  void workersThatTheirThreadsHandOn_serveNestedTasksToo() {
    pool = kept(ofSize.apply(2));
    assumeTrue(pool instanceof ThreadPool, "the JDK's pool would interrupt the wrong thread");
    pool.setThreadFactory(job -> new Thread(() -> new Thread(job).start()));

    chain(
        10_000,
        () -> {
          CompletableFuture.runAsync(() -> {}, pool).join();
          started.incrementAndGet();
        });

    awaitStarted(1);
  }

  @Test
  void afterTheLastTask_everyWorkerSleepsWithNoTimer() {
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    pool = kept(ofSize.apply(3));
    pool.setThreadFactory(
        job -> {
          Thread worker = new Thread(job);
          workers.add(worker);
          return worker;
        });
    pool.prestartAllCoreThreads();
    chain(100_000, started::incrementAndGet);
    awaitStarted(1);

    eventually(() -> workers.stream().allMatch(it -> it.getState() == Thread.State.WAITING));
  }
}
