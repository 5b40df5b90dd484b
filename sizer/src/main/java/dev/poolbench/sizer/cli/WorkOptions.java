package dev.poolbench.sizer.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.cli.NumberConverter;
import dev.poolbench.measure.cli.TimeConverter;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.sizer.load.Distribution;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say when tasks arrive, and what they do. */
final class WorkOptions {
  static final int MOST_RATE = 1_000_000;

  private static final int MOST_BURST = 10_000;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description =
          "Recorded tasks: a Flight Recorder file, or CSV with the columns arrival and duration, and perhaps cpu and kind.")
  @Nullable Path trace;

  @Option(
      names = "--trace-pool",
      paramLabel = "NAME",
      description = "The pool to use, if the recording holds several.")
  @Nullable String tracePool;

  @Option(
      names = "--task",
      paramLabel = "CLASS",
      description =
          "Your own Runnable, Callable, Function<Executor, CompletionStage<?>> or"
              + " Supplier of them. Your code really runs, for a while at full speed, so point"
              + " it at a system that can take the load. With --trace, it runs on the recorded"
              + " arrivals.")
  @Nullable String task;

  @Option(
      names = "--rate",
      paramLabel = "N",
      converter = NumberConverter.class,
      description =
          "Tasks a second, from 1 to 1000000. With --trace, the trace is scaled to this"
              + " mean rate.")
  @Nullable Double rate;

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      converter = NumberConverter.class,
      description = "Multiplies a trace's load: 2 is twice the traffic. Default: 1.")
  @Nullable Double scale;

  @Option(
      names = "--burst",
      paramLabel = "N",
      description = "Tasks that arrive at once. Default: 1.")
  int burst = 1;

  @Option(
      names = "--cpu",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description =
          "Mean computing time of a task. With --hlog, or a trace without CPU times, this"
              + " much of each task computes, and the rest waits.")
  Duration cpu = Duration.ZERO;

  @Option(
      names = "--block",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Mean blocking time of a task.")
  Duration block = Duration.ZERO;

  @Option(
      names = "--distribution",
      paramLabel = "NAME",
      description = "How those times vary: fixed, exponential or lognormal. Default: fixed.")
  @Nullable Distribution distribution;

  @Option(
      names = "--hlog",
      paramLabel = "FILE",
      description =
          "A histogram of task times, in place of --block and --distribution. It shows no bursts, so prefer --trace.")
  @Nullable Path hlog;

  @Option(
      names = "--hlog-unit",
      paramLabel = "UNIT",
      description = "The unit of the histogram's values: ns, us or ms. Default: ns.")
  String hlogUnit = "ns";

  @Option(
      names = "--hlog-tag",
      paramLabel = "TAG",
      description = "The series to use, if the histogram log holds several.")
  @Nullable String hlogTag;

  void check() {
    require(rate != null || trace != null, "give the load with --rate or --trace");
    require(
        rate == null || (rate >= 1 && rate <= MOST_RATE), "--rate must be from 1 to " + MOST_RATE);
    require(burst >= 1 && burst <= MOST_BURST, "--burst must be from 1 to " + MOST_BURST);
    require(
        trace != null || (scale == null && tracePool == null),
        "--scale and --trace-pool need --trace");
    require(scale == null || (scale > 0 && Double.isFinite(scale)), "--scale must be above zero");
    require(scale == null || rate == null, "give --rate or --scale, not both");
    require(trace == null || burst == 1, "--trace takes the place of --burst");
    boolean shaped = !block.isZero() || distribution != null;
    if (task != null) {
      require(
          !shaped && cpu.isZero() && hlog == null,
          "--task takes the place of --cpu, --block, --distribution and --hlog");
    } else if (trace != null) {
      require(
          !shaped && hlog == null, "--trace takes the place of --block, --distribution and --hlog");
    } else if (hlog != null) {
      require(!shaped, "--hlog takes the place of --block and --distribution");
      require(Unit.parse(hlogUnit).kind() == Unit.Kind.TIME, "--hlog-unit must be ns, us or ms");
    } else {
      require(
          !cpu.plus(block).isZero(),
          "give the tasks with --task or --trace, or their times with --cpu, --block or --hlog");
    }
  }
}
