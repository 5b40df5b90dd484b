package dev.poolbench.cli;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.load.Arrivals;
import dev.poolbench.load.Distribution;
import dev.poolbench.load.Work;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Format;
import dev.poolbench.sizing.Advice;
import dev.poolbench.sizing.AdviceText;
import dev.poolbench.sizing.MeasuredTimes;
import dev.poolbench.sizing.RealTrials;
import dev.poolbench.sizing.Sizer;
import dev.poolbench.sizing.Workload;
import dev.poolbench.testkit.PoolFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sizes a pool for a workload. */
@Command(
    name = "java -jar benchmarks.jar size",
    sortOptions = false,
    description =
        "Finds by measurement the workers, queue capacity and policy that meet a latency target.",
    footer = "%nExit codes: 0 a pool was found, 1 none can meet the target, 2 bad usage.")
final class SizeCommand implements Callable<Integer> {
  private static final int MOST_RATE = 1_000_000;
  private static final int MOST_BURST = 10_000;

  @Option(
      names = "--rate",
      required = true,
      paramLabel = "N",
      converter = TimeConverter.Amount.class,
      description = "Tasks a second, from 1 to 1000000.")
  private double rate;

  @Option(
      names = "--p99",
      required = true,
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "The target, from arrival to completion, such as 40ms.")
  private Duration p99 = Duration.ZERO;

  @Option(
      names = "--cpu",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Mean computing time of a task.")
  private Duration cpu = Duration.ZERO;

  @Option(
      names = "--block",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Mean blocking time of a task.")
  private Duration block = Duration.ZERO;

  @Option(
      names = "--distribution",
      paramLabel = "NAME",
      description = "How those times vary: fixed, exponential or lognormal. Default: fixed.")
  private @Nullable Distribution distribution;

  @Option(
      names = "--burst",
      paramLabel = "N",
      description = "Tasks that arrive at once. Default: 1.")
  private int burst = 1;

  @Option(
      names = "--hlog",
      paramLabel = "FILE",
      description =
          "Measured task times, in place of --block and --distribution. --cpu is the part of each that computes.")
  private @Nullable Path hlog;

  @Option(
      names = "--hlog-unit",
      paramLabel = "UNIT",
      description = "The unit of its values: ns, us or ms. Default: ns.")
  private String hlogUnit = "ns";

  @Option(
      names = "--hlog-tag",
      paramLabel = "TAG",
      description = "The series to use, if it holds several.")
  private @Nullable String hlogTag;

  @Option(
      names = "--pool",
      paramLabel = "NAME",
      description =
          "As for the benchmarks: a built-in pool, or a class. Default: ${DEFAULT-VALUE}.")
  private String pool = AdviceText.BUILDERS_POOL.label();

  @Mixin private ClassPathOption classPath = new ClassPathOption();

  @Option(
      names = "--trial",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "The length of each run. Default: 4 to 20 s, by rate and task time.")
  private @Nullable Duration trial;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seeds the arrivals and task times. Default: 1.")
  private long seed = 1;

  @Option(names = "--format", paramLabel = "FORMAT", description = "table or json. Default: table.")
  private Format format = Format.TABLE;

  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws IOException {
    require(rate >= 1 && rate <= MOST_RATE, "--rate must be from 1 to " + MOST_RATE);
    require(burst >= 1 && burst <= MOST_BURST, "--burst must be from 1 to " + MOST_BURST);
    require(!p99.isZero(), "--p99 must be above zero");
    require(trial == null || trial.toSeconds() >= 1, "--trial must be at least 1s");
    require(format == Format.TABLE || format == Format.JSON, "--format must be table or json");
    PoolFactory factory = findPool();
    Workload workload = Workload.of(new Arrivals(rate, burst), tasks());
    int cores = Runtime.getRuntime().availableProcessors();
    // Work that is beyond the cores gets that answer instead.
    require(
        workload.busyWorkers() <= Sizer.MOST_WORKERS || workload.busyCores() > cores,
        "this load would keep %.0f workers busy; the limit is %d"
            .formatted(workload.busyWorkers(), Sizer.MOST_WORKERS));
    Duration length = requireNonNullElse(trial, RealTrials.lengthFor(workload));
    require(
        rate * length.toSeconds() >= 10.0 * burst,
        "a run of %d s would see fewer than 10 bursts; lengthen --trial"
            .formatted(length.toSeconds()));

    require(
        length.toNanos() >= RealTrials.FEWEST_TASK_TIMES * workload.meanNanos(),
        "--trial must be at least " + RealTrials.FEWEST_TASK_TIMES + " times as long as a task");

    System.err.printf(
        "Tasks take %s ms on average, and %s ms at p99%n",
        Figures.of(workload.meanNanos() / 1e6), Figures.of(workload.p99Nanos() / 1e6));
    Advice advice =
        new Sizer(workload, p99, cores, new RealTrials(factory, length, seed, System.err::println))
            .advise();
    System.out.print(
        format == Format.JSON ? AdviceText.json(advice, pool) : AdviceText.plain(advice, pool));
    return advice instanceof Advice.Pool ? Main.SUCCESS : Main.FINDING;
  }

  private PoolFactory findPool() throws IOException {
    classPath.apply();
    require(
        !pool.equals(BuiltInPool.VIRTUAL.label()),
        "--pool: virtual threads are not pooled, so there is nothing to size");
    try {
      return BuiltInPool.named(pool);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--pool: " + e.getMessage());
    }
  }

  private Function<RandomGenerator, Work> tasks() throws IOException {
    if (hlog == null) {
      require(!cpu.plus(block).isZero(), "give the tasks' times with --cpu, --block or --hlog");
      return requireNonNullElse(distribution, Distribution.FIXED)
          .around(new Work(cpu.toNanos(), block.toNanos()));
    }
    require(
        block.isZero() && distribution == null,
        "--hlog takes the place of --block and --distribution");
    Unit unit = Unit.parse(hlogUnit);
    require(unit.kind() == Unit.Kind.TIME, "--hlog-unit must be ns, us or ms");
    return MeasuredTimes.read(hlog, hlogTag, Math.round(unit.scale() * 1e9), cpu.toNanos());
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(otherwise);
    }
  }
}
