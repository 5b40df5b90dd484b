package dev.poolbench.measure.run.launch.hook;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.IterationType;

/** Records with Flight Recorder where a fork's threads run and wait during the measurement. */
public final class RecordingHook implements FlagHook {
  public static final String JAVA_SAMPLE = "jdk.ExecutionSample";
  public static final String NATIVE_SAMPLE = "jdk.NativeMethodSample";
  public static final String BLOCKED = "jdk.JavaMonitorEnter";
  public static final Duration PERIOD = Duration.ofMillis(1);

  private static final List<String> WAITS =
      List.of(BLOCKED, "jdk.JavaMonitorWait", "jdk.ThreadPark", "jdk.ThreadSleep");

  /** To record a shorter wait would take a good part of its length. */
  private static final Duration SHORTEST_WAIT = Duration.ofNanos(10_000);

  private final Path file;
  private @Nullable Recording recording;
  private int measured;

  public RecordingHook(String file) {
    this.file = Path.of(file);
  }

  @Override
  public String getDescription() {
    return "Records stacks with Flight Recorder";
  }

  /** Without the second flag, an inlined method's time goes to whichever has the next safepoint. */
  @Override
  public Collection<String> addJVMOptions(BenchmarkParams benchmark) {
    return List.of(
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+DebugNonSafepoints",
        "-XX:FlightRecorderOptions=stackdepth=512");
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    if (recording == null) {
      // Its start keeps the compilers busy, which should be over by the end of the warm-up.
      recording = new Recording();
      recording.start();
    }
    if (iteration.getType() == IterationType.MEASUREMENT && measured == 0) {
      recording.enable(JAVA_SAMPLE).withPeriod(PERIOD);
      recording.enable(NATIVE_SAMPLE).withPeriod(PERIOD);
      for (String wait : WAITS) {
        recording.enable(wait).withThreshold(SHORTEST_WAIT).withStackTrace();
      }
    }
  }

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    if (recording != null
        && iteration.getType() == IterationType.MEASUREMENT
        && ++measured == iteration.getCount()) {
      try (Recording done = recording) {
        done.stop();
        done.dump(file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return List.of();
  }
}
