package dev.poolbench.measure.calibration;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Unlike benchmarks, on which {@code scripts/calibrate} tries the engines. A marker file in the jar
 * makes each one do a tenth {@code more} work, or do it in an {@code other} way. Only the second
 * can show an engine's bias, since a bias that is the same on both sides cancels.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(MICROSECONDS)
@Fork(jvmArgs = {"-Xms512m", "-Xmx512m"})
@Warmup(iterations = 2, time = 500, timeUnit = MILLISECONDS)
@Measurement(iterations = 2, time = 500, timeUnit = MILLISECONDS)
public class Kinds {
  private static final int STEPS = Kinds.class.getResource("/more") == null ? 10 : 11;
  private static final boolean OTHER = Kinds.class.getResource("/other") != null;

  private final int[] numbers = new Random(1).ints(2000, 0, 1_000_000).toArray();
  private final Map<Integer, Integer> map = OTHER ? new TreeMap<>() : new HashMap<>();
  private final Pattern address =
      Pattern.compile(OTHER ? "(\\w|\\.)+@(\\w|\\.)+" : "[\\w.]+@[\\w.]+");
  private final ObjectMapper mapper = new ObjectMapper();
  private final ReentrantLock lock = new ReentrantLock();
  private String text;
  private String document;
  long guarded;

  @Setup
  public void fill() {
    IntStream.of(numbers).forEach(number -> map.put(number, number));
    text = "write to first.last@example.org, or else call. ".repeat(20);
    document = Arrays.toString(Arrays.copyOf(numbers, 200));
  }

  @Benchmark
  public void sort(Blackhole sink) {
    for (int step = 0; step < STEPS; step++) {
      int[] copy = Arrays.copyOf(numbers, OTHER ? 2000 : 1000);
      Arrays.sort(copy);
      sink.consume(copy);
    }
  }

  @Benchmark
  public void lookUp(Blackhole sink) {
    for (int step = 0; step < STEPS; step++) {
      for (int number : numbers) {
        sink.consume(map.get(number));
      }
    }
  }

  @Benchmark
  public void regex(Blackhole sink) {
    for (int step = 0; step < STEPS; step++) {
      sink.consume(address.matcher(text).results().count());
    }
  }

  @Benchmark
  public void stream(Blackhole sink) {
    for (int step = 0; step < STEPS; step++) {
      IntStream even = IntStream.of(numbers).filter(number -> number % 2 == 0);
      sink.consume(OTHER ? even.boxed().collect(Collectors.toSet()) : even.boxed().toList());
    }
  }

  /** A real library, in the mode that has percentiles. */
  @Benchmark
  @BenchmarkMode(Mode.SampleTime)
  public void parseJson(Blackhole sink) throws IOException {
    for (int step = 0; step < STEPS; step++) {
      sink.consume(
          OTHER
              ? mapper.readValue(document, JsonNode.class)
              : mapper.readValue(document, int[].class));
    }
  }

  @Benchmark
  public void allocate(Blackhole sink) {
    for (int i = 0; i < 100 * STEPS; i++) {
      sink.consume(new byte[OTHER ? 512 : 128]);
    }
  }

  /** Objects that live long enough to keep the concurrent collector at work. */
  @State(Scope.Benchmark)
  public static class Old {
    final byte[][] kept = new byte[OTHER ? 800_000 : 200_000][];
    final Random random = new Random(1);
  }

  @Benchmark
  public void retain(Old old) {
    for (int i = 0; i < 100 * STEPS; i++) {
      old.kept[old.random.nextInt(old.kept.length)] = new byte[200];
    }
  }

  /** One cycle through all of an array, a cache line at a time. */
  public abstract static class Cycle {
    private static final int LINE = 16;

    private final int[] next;
    private int at;

    Cycle(int kilobytes) {
      next = new int[256 * kilobytes];
      Arrays.setAll(next, i -> i);
      Random random = new Random(1);
      for (int line = next.length / LINE - 1; line > 0; line--) {
        int other = LINE * random.nextInt(line);
        int kept = next[LINE * line];
        next[LINE * line] = next[other];
        next[other] = kept;
      }
    }

    int follow() {
      for (int i = 0; i < 100 * STEPS; i++) {
        at = next[at];
      }
      return at;
    }
  }

  /**
   * The hardest case for slices: it fits a cache that is emptied while it waits. On a shared host,
   * {@code -Dkilobytes} finds the size that only just fits.
   */
  @State(Scope.Benchmark)
  public static class InCache extends Cycle {
    public InCache() {
      super(OTHER ? Integer.getInteger("kilobytes", 4096) : 512);
    }
  }

  @State(Scope.Benchmark)
  public static class InMemory extends Cycle {
    public InMemory() {
      super(OTHER ? 131_072 : 65_536);
    }
  }

  @Benchmark
  public int chaseInCache(InCache cycle) {
    return cycle.follow();
  }

  @Benchmark
  public int chaseInMemory(InMemory cycle) {
    return cycle.follow();
  }

  @Benchmark
  @Threads(2)
  public void contend() {
    for (int i = 0; i < 10 * STEPS; i++) {
      if (OTHER) {
        lock.lock();
        try {
          guarded++;
        } finally {
          lock.unlock();
        }
      } else {
        synchronized (this) {
          guarded++;
        }
      }
      Blackhole.consumeCPU(200);
    }
  }

  /** A second thread that answers each message, and parks in between. */
  @State(Scope.Benchmark)
  public static class Echo {
    final BlockingQueue<Integer> out = channel();
    final BlockingQueue<Integer> back = channel();

    private static BlockingQueue<Integer> channel() {
      return OTHER ? new LinkedBlockingQueue<>() : new ArrayBlockingQueue<>(1);
    }

    @Setup
    public void start() {
      inBackground(
          () -> {
            try {
              back.put(out.take());
            } catch (InterruptedException e) {
              throw new IllegalStateException(e);
            }
          });
    }
  }

  @Benchmark
  public void handOff(Echo echo, Blackhole sink) throws InterruptedException {
    for (int step = 0; step < STEPS; step++) {
      echo.out.put(step);
      sink.consume(echo.back.take());
    }
  }

  @Benchmark
  public void park() {
    for (int step = 0; step < STEPS; step++) {
      LockSupport.parkNanos(OTHER ? 100_000 : 10_000);
    }
  }

  @State(Scope.Benchmark)
  public static class Spinner {
    @Setup
    public void start() {
      inBackground(Thread::onSpinWait);
    }
  }

  @Benchmark
  public void besideASpinner(Spinner spinner, Blackhole sink) {
    sort(sink);
  }

  private static void inBackground(Runnable step) {
    Thread thread =
        new Thread(
            () -> {
              while (true) {
                step.run();
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
