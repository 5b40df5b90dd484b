package dev.poolbench.sizer.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.poolbench.monitor.Recorded;
import dev.poolbench.pool.ThreadPool;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records a running JVM with the very commands that the manual gives. */
@Timeout(120)
class FlightRecordingTest {
  private static final int TASKS = 40;
  private static final int REJECTED = 7;
  private static final long TASK_NANOS = MILLISECONDS.toNanos(5);

  @TempDir Path folder;

  /** For each line of its input, gives a burst to one worker, and a task to another pool. */
  static final class Service {
    private Service() {}

    public static void main(String[] arguments) throws Exception {
      boolean ours = arguments[0].equals("ours");
      ExecutorService main =
          ours
              ? ThreadPool.builder().name("main").size(1).build()
              : Executors.newFixedThreadPool(1);
      ExecutorService other =
          ours ? ThreadPool.builder().name("other").build() : Executors.newFixedThreadPool(1);
      ExecutorService closed = Executors.newFixedThreadPool(1);
      closed.shutdown();
      BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      do {
        other.submit(new Nap()).get();
        List<Future<Boolean>> burst =
            Stream.generate(() -> main.submit(new Nap())).limit(TASKS).toList();
        for (Future<Boolean> task : burst) {
          task.get();
        }
        for (int task = 0; task < REJECTED; task++) {
          try {
            closed.execute(() -> {});
          } catch (RejectedExecutionException expected) {
            // A method trace cannot tell which pool refused it.
          }
        }
        // A task's event comes after its result, so one more shows that the last has been written.
        main.submit(() -> {}).get();
        System.out.println("served");
      } while (input.readLine() != null);
      System.exit(0);
    }
  }

  private static final class Nap implements Callable<Boolean> {
    @Override
    public Boolean call() throws InterruptedException {
      Thread.sleep(TASK_NANOS / 1_000_000);
      return true;
    }
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  private void run(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private Path record(String pools, String wordInTheRecipe) throws Exception {
    String recipe =
        (Files.readString(Path.of("../docs/choosing.md"))
                + Files.readString(Path.of("../docs/formats.md")))
            .replace("\\\n", "")
            .lines()
            .filter(line -> line.contains("jcmd PID") && line.contains(wordInTheRecipe))
            .findFirst()
            .orElseThrow();
    Process service =
        new ProcessBuilder(
                tool("java"),
                "-cp",
                System.getProperty("java.class.path"),
                Service.class.getName(),
                pools)
            .directory(folder.toFile())
            .start();
    try (BufferedReader output = service.inputReader(UTF_8)) {
      awaitServed(output);
      run("sh", "-c", recipe.replaceFirst("jcmd PID", "'" + tool("jcmd") + "' " + service.pid()));
      service.getOutputStream().write('\n');
      service.getOutputStream().flush();
      awaitServed(output);
      run(tool("jcmd"), "" + service.pid(), "JFR.stop", "name=1");
    } finally {
      service.destroy();
      service.waitFor();
    }
    return folder.resolve("tasks.jfr");
  }

  private static void awaitServed(BufferedReader output) {
    assertThat(output.lines().anyMatch("served"::equals)).isTrue();
  }

  private static void assertIsTheBurst(Trace trace, int rejected) {
    assertThat(trace.size() - rejected).isBetween(TASKS, TASKS + 1);
    assertThat(IntStream.range(0, TASKS).mapToLong(trace::duration).min().orElseThrow())
        .isGreaterThanOrEqualTo(TASK_NANOS);
    // The tasks started one after another, so only true arrivals can be closer than a task is long.
    assertThat(
            IntStream.range(1, TASKS)
                .filter(row -> trace.arrival(row) - trace.arrival(row - 1) < TASK_NANOS))
        .hasSizeGreaterThan(TASKS / 2);
  }

  /** The expected values are those that the JDK's {@code jfr print} shows for the file. */
  @Test
  void recordingOfTheFirstRelease_opensWhole() throws Exception {
    Trace trace = Traces.read(Path.of("src/test/resources/format-1.jfr"), "orders");

    // Twelve tasks ran, and the last was rejected.
    assertThat(trace.size()).isEqualTo(13);
    assertThat(trace.span()).isCloseTo(184_367_365, within(10L));
    assertThat(trace.kindNames()).containsExactly("Service$Search", "Service$Export");
    assertThat(IntStream.range(0, 13).filter(row -> trace.kind(row) == 1))
        .containsExactly(2, 5, 8, 11);
    assertThat(trace.arrival(2)).isCloseTo(62_786_779, within(10L));
    assertThat(trace.duration(2)).isCloseTo(22_240_481, within(10L));
    assertThat(trace.cpu(2)).isCloseTo(113_018, within(10L));
  }

  @Test
  void ourPool_isRecordedInOneStep() throws Exception {
    Path file = record("ours", "dev.poolbench.Task");
    Trace trace = Traces.read(file, "main");

    assertIsTheBurst(trace, 0);
    assertThat(trace.kindNames().get(trace.kind(0))).isEqualTo(Nap.class.getName());
    assertThat(trace.hasCpu(0)).isTrue();
    assertThatThrownBy(() -> Traces.read(file, null)).hasMessageEndingWith("from main, other");

    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    assertThatThrownBy(() -> Traces.read(file, "main")).hasMessageContaining("damaged");
  }

  @Test
  void unmodifiedJdkPool_isRecordedOnJava25() throws Exception {
    assumeTrue(Runtime.version().feature() >= 25);

    Path file = record("jdk", "jdk.MethodTrace");

    assertIsTheBurst(Traces.read(file, "pool-1-thread"), REJECTED);
    assertThatThrownBy(() -> Traces.read(file, "pool-2-thread"))
        .hasMessageContaining("tasks waited in pool-1-thread too");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tasksThatNeverStartOrNeverEnd_count(boolean ours) throws Exception {
    ThreadPoolExecutor pool =
        ours
            ? ThreadPool.builder().name("mail").size(1).queueCapacity(2).build()
            : new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(2));
    UnaryOperator<Runnable> decorator = ours ? task -> task : Recorded.decorator("mail");
    Executor recorded = task -> pool.execute(decorator.apply(task));
    Runnable quick = () -> {};
    CountDownLatch started = new CountDownLatch(1);
    Path file = folder.resolve("tasks.jfr");
    assertThat(decorator.apply(quick)).isSameAs(quick);
    try (Recording recording = new Recording()) {
      recording.enable("dev.poolbench.Task");
      recording.start();
      recorded.execute(quick);
      recorded.execute(quick);
      await().until(() -> pool.getCompletedTaskCount() == 2);
      recorded.execute(new Endless(started));
      started.await();
      pool.execute(quick);
      pool.execute(quick);
      long since = System.nanoTime();
      await().until(() -> System.nanoTime() - since > SECONDS.toNanos(1));
      assertThatThrownBy(() -> recorded.execute(quick))
          .isInstanceOf(RejectedExecutionException.class);
      recording.dump(file);
    } finally {
      pool.shutdownNow();
    }

    Trace trace = Traces.read(file, "mail");

    assertThat(trace.size()).isEqualTo(4);
    assertThat(trace.kindNames().get(trace.kind(2))).isEqualTo(Endless.class.getName());
    assertThat(trace.duration(2)).isGreaterThan(MILLISECONDS.toNanos(900));
    assertThat(trace.notes())
        .anyMatch(note -> note.startsWith("1 of the 4 tasks did not run"))
        .anyMatch(note -> note.startsWith("1 of the 4 tasks had not ended"));
  }

  private record Endless(CountDownLatch started) implements Runnable {
    @Override
    public void run() {
      started.countDown();
      try {
        new CountDownLatch(1).await();
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
