package dev.poolbench.measure.run;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Benchmarks that slices must notice something about. They go wrong only in a marked jar. */
public class Odd {
  private static final boolean BROKEN = Odd.class.getResource("/broken") != null;

  private static Path shared(String name) {
    return Path.of(System.getProperty("shared"), name);
  }

  @State(Scope.Benchmark)
  public static class Diary {
    @Param({"a", "b"})
    public String name;
  }

  /** Leaves a line for each call, from which the turns can be read. */
  @Benchmark
  public void signsIn(Diary diary) throws IOException {
    Files.writeString(shared(diary.name), ProcessHandle.current().pid() + "\n", CREATE, APPEND);
  }

  @State(Scope.Thread)
  public static class Cache {
    int coldCalls;
  }

  /**
   * Slow for several slices after any other JVM has run, like work that lives in a shared cache.
   */
  @Benchmark
  public void coolsDown(Cache cache) throws IOException, InterruptedException {
    Path lastUser = shared("cache");
    String self = Long.toString(ProcessHandle.current().pid());
    if (!Files.exists(lastUser) || !Files.readString(lastUser).equals(self)) {
      Files.writeString(lastUser, self);
      cache.coldCalls = 5;
    }
    Thread.sleep(cache.coldCalls-- > 0 ? 30 : 1);
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  public void once() {}

  @State(Scope.Thread)
  public static class Refilled {
    @Setup(Level.Iteration)
    public void refill() {}
  }

  @State(Scope.Thread)
  public static class NeedsRefilled {
    @Setup
    public void take(Refilled refilled) {}
  }

  @Benchmark
  public void refills(NeedsRefilled state) {}

  @State(Scope.Benchmark)
  public static class Spinner {
    @Setup
    public void start() {
      Thread thread =
          new Thread(
              () -> {
                while (BROKEN) {
                  Thread.onSpinWait();
                }
              });
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Benchmark
  public void spins(Spinner spinner) {}

  @State(Scope.Benchmark)
  public static class Exclusive {
    FileLock lock;

    @Setup
    public void take() throws IOException {
      lock =
          Objects.requireNonNull(
              FileChannel.open(shared("lock"), CREATE, APPEND).tryLock(), "taken");
    }
  }

  @Benchmark
  public void locks(Exclusive exclusive) {}

  @Benchmark
  public void crawls() throws InterruptedException {
    Thread.sleep(210);
  }

  @Benchmark
  public void dies() {
    if (BROKEN) {
      Runtime.getRuntime().halt(9);
    }
  }

  @Benchmark
  public void hangs() {
    if (BROKEN) {
      new Semaphore(0).acquireUninterruptibly();
    }
  }

  /** Stands for a class that only the fork's own flags make whole. */
  @State(Scope.Benchmark)
  public static class Flagged {
    @Setup
    public void start() {}

    /** As with a type from an incubating module, reflection on this class fails. */
    public void use(JsonNode absentFromTheJar) {}
  }

  @Benchmark
  public void needsItsFlags(Flagged flagged) {}

  /** Passes in every JVM but the first, which must not pass for a clash between two JVMs. */
  @Benchmark
  public void flakes() {
    if (BROKEN && shared("flaked").toFile().mkdir()) {
      throw new IllegalStateException("planted");
    }
  }
}
