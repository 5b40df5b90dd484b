package dev.poolbench.pool;

import static java.util.concurrent.TimeUnit.HOURS;

import com.google.common.testing.GcFinalization;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A pool keeps nothing of a task or a worker that has gone. */
@Timeout(60)
class RetentionTest extends PoolFixture {
  public static class Plugin implements Runnable {
    @Override
    public void run() {}
  }

  static Stream<Named<Supplier<ThreadPoolExecutor>>> pools() {
    Duration hour = Duration.ofHours(1);
    return Stream.of(
        Named.of("jdk", () -> new ThreadPoolExecutor(1, 1, 1, HOURS, new LinkedBlockingQueue<>())),
        Named.of("cas", () -> new CasThreadPool(1, 1, 1, HOURS, new TaskQueue<>())),
        Named.of("lock", () -> new LockThreadPool(1, 1, 1, HOURS, new LinkedBlockingQueue<>())),
        Named.of("split", () -> new SplitCounterThreadPool(1, 1, 1, HOURS, new LaneQueue<>())),
        Named.of("hand-off", () -> ThreadPool.builder().size(1).queueCapacity(0).build()),
        Named.of(
            "every option",
            () ->
                ThreadPool.builder()
                    .size(1)
                    .timing(hour)
                    .maxWait(hour)
                    .decorator(task -> task)
                    .removeOnCancel(true)
                    .priority(String.class, Comparator.naturalOrder())
                    .build()));
  }

  @ParameterizedTest
  @MethodSource("pools")
  void finishedTask_leavesItsClassLoaderFree(Supplier<ThreadPoolExecutor> newPool)
      throws Exception {
    ThreadPoolExecutor pool = kept(newPool.get());
    pool.prestartAllCoreThreads();

    GcFinalization.awaitClear(runPlugin(pool));
  }

  private static WeakReference<ClassLoader> runPlugin(ThreadPoolExecutor pool) throws Exception {
    URL[] tests = {Plugin.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(tests, null)) {
      Class<?> plugin = loader.loadClass(Plugin.class.getName());
      pool.execute((Runnable) plugin.getConstructor().newInstance());
      eventually(() -> pool.getCompletedTaskCount() == 1);
      return new WeakReference<>(loader);
    }
  }

  @Test
  void worker_thatHasLeft_isFreed_whileOthersStay() {
    List<WeakReference<Object>> remains = new ArrayList<>();
    ThreadPool pool =
        kept(
            ThreadPool.builder()
                .size(8)
                .threadFactory(
                    worker -> {
                      Thread thread = new Thread(worker);
                      remains.add(new WeakReference<>(thread));
                      return thread;
                    })
                .build());
    pool.prestartAllCoreThreads();

    pool.resize(5, 5);

    GcFinalization.awaitDone(() -> remains.stream().filter(r -> r.refersTo(null)).count() == 3);
  }

  @Test
  void task_thatIsRemovedDuringARecording_isFreed() {
    ThreadPool pool = build(ThreadPool.builder().size(1));
    block(pool, 1);
    WeakReference<Runnable> removed;
    try (Recording recording = new Recording()) {
      recording.enable("dev.poolbench.Task");
      recording.start();
      removed = queueAndRemove(pool);
    }

    GcFinalization.awaitClear(removed);
  }

  private static WeakReference<Runnable> queueAndRemove(ThreadPool pool) {
    Runnable task = new Plugin();
    pool.execute(task);
    pool.remove(task);
    return new WeakReference<>(task);
  }
}
