package dev.poolbench.measure.run;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Rows that write down which JVM ran them, and then do what their kind says. */
@State(Scope.Benchmark)
@Fork(jvmArgs = "-Xmx32m")
public class Resident {
  @Param("a")
  public String contender;

  @Param("plain")
  public String kind;

  @Param("")
  public String diary;

  @Setup
  public void signIn() throws IOException {
    String line = ProcessHandle.current().pid() + " " + contender + " " + kind + "\n";
    Files.writeString(Path.of(diary), line, CREATE, APPEND);
  }

  @Benchmark
  public void work() {
    switch (kind) {
      case "throws" -> throw new IllegalStateException("planted");
      case "dies" -> Runtime.getRuntime().halt(9);
      case "hangs" -> new Semaphore(0).acquireUninterruptibly();
      default -> Blackhole.consumeCPU(10);
    }
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  public void singleShot() {
    work();
  }

  @Benchmark
  @Fork(jvmArgs = "-Xmx48m")
  public void withOtherFlags() {}
}
