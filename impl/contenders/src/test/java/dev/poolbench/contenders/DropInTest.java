package dev.poolbench.contenders;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.pool.CasThreadPool;
import dev.poolbench.pool.LockThreadPool;
import dev.poolbench.pool.SplitCounterThreadPool;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.queue.TaskQueue;
import dev.poolbench.testkit.PoolConfig;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What makes our pools a replacement for the JDK's class, beyond how they behave. */
class DropInTest {
  private static final String TIMING_SUBCLASS =
      """
      import java.util.*;
      import java.util.concurrent.*;

      public class Timed extends %s implements Callable<String> {
        private final ThreadLocal<Long> start = new ThreadLocal<>();
        private final Queue<Long> times = new ConcurrentLinkedQueue<>();
        private int futures;
        private String report;

        public Timed() {
          super(2, 2, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>());
        }

        @Override protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
          futures++;
          return super.newTaskFor(task);
        }

        @Override protected void beforeExecute(Thread thread, Runnable task) {
          super.beforeExecute(thread, task);
          start.set(System.nanoTime());
        }

        @Override protected void afterExecute(Runnable task, Throwable failure) {
          times.add(System.nanoTime() - start.get());
          super.afterExecute(task, failure);
        }

        @Override protected void terminated() {
          report = times.size() + " timed, " + getCompletedTaskCount() + " completed";
          super.terminated();
        }

        @Override public String call() throws Exception {
          invokeAll(Collections.nCopies(10, () -> 1));
          shutdown();
          awaitTermination(1, TimeUnit.MINUTES);
          return futures + " futures, " + report;
        }
      }
      """;

  @Test
  void everyPublicMethod_isOverridden() {
    List<String> inherited = new ArrayList<>();
    for (Method method : ThreadPool.class.getMethods()) {
      if (method.getDeclaringClass() == ThreadPoolExecutor.class) {
        inherited.add(method.toString());
      }
    }
    assertThat(inherited).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(classes = {CasThreadPool.class, LockThreadPool.class, SplitCounterThreadPool.class})
  void constructors_matchTheJdks(Class<?> pool) throws Exception {
    assertThat(signatures(pool)).isEqualTo(signatures(ThreadPoolExecutor.class));
    assertThat(pool.getMethod("execute", Runnable.class).getDeclaringClass())
        .isEqualTo(ThreadPool.class);
  }

  private static Set<List<Class<?>>> signatures(Class<?> type) {
    return Stream.of(type.getConstructors())
        .map(constructor -> List.of(constructor.getParameterTypes()))
        .collect(toSet());
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        ThreadPoolExecutor.class,
        CasThreadPool.class,
        LockThreadPool.class,
        SplitCounterThreadPool.class
      })
  void timingSubclass_worksWithOnlyItsSuperclassChanged(Class<?> superclass, @TempDir Path folder)
      throws Exception {
    Path source = folder.resolve("Timed.java");
    Files.writeString(source, TIMING_SUBCLASS.formatted(superclass.getName()));
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      var timed = (Callable<?>) loader.loadClass("Timed").getConstructor().newInstance();
      assertThat(timed.call()).isEqualTo("10 futures, 10 timed, 10 completed");
    }
  }

  @ParameterizedTest
  @MethodSource("dev.poolbench.contenders.BuiltInPool#ours")
  void close_waitsForTheBacklog(BuiltInPool type) {
    AtomicInteger ran = new AtomicInteger();
    try (var pool = (ThreadPool) type.create(new PoolConfig(1, 1, new TaskQueue<>()))) {
      IntStream.range(0, 100).forEach(i -> pool.execute(ran::incrementAndGet));
    }
    assertThat(ran).hasValue(100);
  }

  @ParameterizedTest
  @MethodSource("dev.poolbench.contenders.BuiltInPool#ours")
  void close_whenInterrupted_stopsThePoolAndKeepsTheFlag(BuiltInPool type) {
    var pool = (ThreadPool) type.create(new PoolConfig(1, 1, new TaskQueue<>()));
    Future<?> endless = pool.submit(() -> new CountDownLatch(1).await(1, DAYS));
    Thread.currentThread().interrupt();
    pool.close();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(pool.isTerminated()).isTrue();
    assertThatThrownBy(endless::get).hasCauseInstanceOf(InterruptedException.class);
  }
}
