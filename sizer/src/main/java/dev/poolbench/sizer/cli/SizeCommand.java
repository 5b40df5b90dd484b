package dev.poolbench.sizer.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.measure.cli.ExitCode;
import dev.poolbench.measure.cli.HelpOption;
import dev.poolbench.measure.cli.TimeConverter;
import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.report.Format;
import dev.poolbench.sizer.output.AdviceJson;
import dev.poolbench.sizer.output.AdviceText;
import dev.poolbench.sizer.output.PlanPage;
import dev.poolbench.sizer.output.PoolCode;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.RealTrials;
import dev.poolbench.sizer.search.Sizer;
import dev.poolbench.sizer.search.SizingAdvice;
import dev.poolbench.sizer.search.SizingProblem;
import dev.poolbench.sizer.search.Targets;
import dev.poolbench.sizer.search.TaskGroup;
import dev.poolbench.sizer.search.ThroughputLimit;
import dev.poolbench.sizer.search.Trials;
import dev.poolbench.sizer.task.TaskProfile;
import dev.poolbench.sizer.task.UsersTasks;
import dev.poolbench.sizer.task.Watchdog;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.Supervisor;
import dev.poolbench.testkit.Thrown;
import dev.poolbench.testkit.UsersClassPath;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
    footer =
        "%nExit codes: 0 a pool was found, 1 none can meet the target, 2 bad usage or input, or a task that failed.")
public final class SizeCommand implements Callable<Integer> {
  private static final int MOST_TARGETS = 16;

  @Option(
      names = "--p99",
      required = true,
      paramLabel = "[KIND=]TIME",
      converter = TargetConverter.class,
      description =
          "The target, from arrival to completion, such as 40ms. Repeat it as KIND=TIME for kinds of task that have their own.")
  private List<Targets.Target> p99 = new ArrayList<>();

  @Mixin private WorkOptions work = new WorkOptions();

  @Option(
      names = "--pool",
      paramLabel = "NAME",
      description =
          "As for the benchmarks: a built-in pool, or a class. Default: ${DEFAULT-VALUE}.")
  private String pool = PoolCode.BUILDERS_POOL.label();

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

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Also writes an HTML page with charts, which takes up to four more runs.")
  private @Nullable Path page;

  @Mixin HelpOption help = new HelpOption();

  private final Class<?> mainClass;
  private final List<String> arguments;
  private final int cores = Runtime.getRuntime().availableProcessors();

  /**
   * With {@code --task}, the command runs itself in a child JVM by this class and these arguments.
   */
  public SizeCommand(Class<?> mainClass, List<String> arguments) {
    this.mainClass = mainClass;
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    check();
    if (work.task != null && Supervisor.needsChild()) {
      try {
        return Supervisor.run(mainClass, arguments, Supervisor.Output.TO_STANDARD_ERROR);
      } catch (Supervisor.EndedEarlyException e) {
        throw new BadInputException(
            "--task: its JVM " + e.getMessage() + "; does the task call System.exit?");
      }
    }
    PoolFactory factory = findPool();
    SizingAdvice advice =
        work.task == null ? onSyntheticTasks(factory) : onRealTasks(work.task, factory);
    Supervisor.print(
        format == Format.JSON ? AdviceJson.of(advice, pool) : AdviceText.of(advice, pool));
    if (page != null) {
      OutputFile.replace(page, new PlanPage(advice, pool).render());
    }
    return advice.best().isPresent() ? ExitCode.SUCCESS : ExitCode.FINDING;
  }

  private void check() throws IOException {
    work.check();
    require(p99.stream().noneMatch(target -> target.p99().isZero()), "--p99 must be above zero");
    require(p99.size() <= MOST_TARGETS, "--p99: the limit is " + MOST_TARGETS + " targets");
    require(
        p99.stream().map(target -> target.kind().toLowerCase(Locale.ROOT)).distinct().count()
            == p99.size(),
        "--p99 is given twice for the same tasks");
    require(trial == null || trial.toSeconds() >= 1, "--trial must be at least 1s");
    require(format == Format.TABLE || format == Format.JSON, "--format must be table or json");
    if (page != null) {
      OutputFile.checkedAgainst(
          page,
          Stream.concat(Stream.ofNullable(work.trace), Stream.ofNullable(work.hlog)).toList());
    }
  }

  private PoolFactory findPool() {
    if (work.task == null) {
      classPath.apply();
    } else {
      classPath.applyAlone();
    }
    require(
        !pool.equals(BuiltInPool.VIRTUAL.label()),
        "--pool: virtual threads are not pooled, so there is nothing to size");
    try {
      return BuiltInPool.named(pool);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--pool: " + e.getMessage());
    }
  }

  private SizingAdvice onSyntheticTasks(PoolFactory factory) throws IOException {
    SizeInput input = new SizeInput(work);
    SizingProblem workload = input.withSyntheticTasks(new Targets(p99));
    Duration length = lengthFor(input, workload);
    Trials trials =
        new RealTrials(
            factory, length, RealTrials.syntheticTasks(length, workload.targets()), seed);
    Sizer sizer = new Sizer(workload, ThroughputLimit.ofCores(cores), trials, page != null);
    try {
      return UsersClassPath.within(
          UsersClassPath.contextFor(List.of(pool)),
          () -> sizer.advise(withOrigins(List.of()), input.assumptions.onCores(cores)));
    } catch (RuntimeException | LinkageError | AssertionError e) {
      if (e instanceof BadInputException || factory instanceof BuiltInPool) {
        throw e;
      }
      throw new BadInputException("--pool: " + Thrown.describe(e));
    }
  }

  private List<String> withOrigins(List<String> findings) {
    Stream<String> names = Stream.concat(Stream.of(pool), Stream.ofNullable(work.task));
    return Stream.concat(findings.stream(), ClassPathOption.origins(names).stream()).toList();
  }

  private SizingAdvice onRealTasks(String name, PoolFactory factory)
      throws IOException, InterruptedException {
    ClassLoader loader = UsersClassPath.loader();
    Constructor<?> constructor = UsersTasks.find(name, loader);
    SizeInput input = new SizeInput(work);
    input.assumptions.realTasks();
    Targets given = new Targets(p99);
    Watchdog watchdog = new Watchdog(given.loosest().p99());
    return watchdog.watch(
        () -> {
          // Every worker inherits it, and so finds the user's drivers and resources.
          Thread.currentThread().setContextClassLoader(loader);
          UsersTasks tasks = UsersTasks.create(constructor, watchdog);
          TaskProfile profile = TaskProfile.of(tasks, given, input.rate(), cores);
          SizingProblem workload = input.with(profile.model(), profile.targets());
          Trials trials =
              new RealTrials(factory, lengthFor(input, workload), profile.toRun(), seed);
          return new Sizer(workload, profile.limit(), trials, page != null)
              .advise(withOrigins(profile.findings()), input.assumptions.onCores(cores));
        });
  }

  private Duration lengthFor(SizeInput input, SizingProblem workload) {
    // Work that needs more cores than there are is no bad input: the sizer reports it as
    // infeasible.
    require(
        workload.busyWorkers() <= PoolSizes.MOST_WORKERS || workload.busyCores() > cores,
        "this load would keep %.0f workers busy; the limit is %d"
            .formatted(workload.busyWorkers(), PoolSizes.MOST_WORKERS));
    Duration length = input.trialLength(workload, trial);
    for (TaskGroup group : workload.groups()) {
      System.err.printf(
          "%s take %s on average, and %s at p99%n",
          group.kind().isEmpty() ? "Tasks" : "Tasks of the kind " + group.kind(),
          Sizer.millis(Math.round(group.meanNanos())),
          Sizer.millis(group.ownP99Nanos()));
    }
    return length;
  }
}
