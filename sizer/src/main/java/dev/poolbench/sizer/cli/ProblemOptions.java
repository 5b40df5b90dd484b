package dev.poolbench.sizer.cli;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.poolbench.measure.cli.TimeConverter;
import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.Sizer;
import dev.poolbench.sizer.search.SizingProblem;
import dev.poolbench.sizer.search.Targets;
import dev.poolbench.sizer.search.TaskGroup;
import dev.poolbench.sizer.search.Workload;
import dev.poolbench.sizer.task.TaskProfile;
import dev.poolbench.sizer.task.UsersTasks;
import dev.poolbench.sizer.task.Watchdog;
import dev.poolbench.testkit.Supervisor;
import dev.poolbench.testkit.UsersClassPath;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that {@code size} and {@code choose} share, and the work that they describe. */
final class ProblemOptions {
  private static final int MOST_TARGETS = 16;

  /**
   * The work, with what was assumed about it.
   *
   * @param trial the length of a run that suits it
   */
  record Prepared(Workload work, Duration trial, List<String> assumptions) {}

  /** What a command does with the work. */
  interface Job<T> {
    T run(Prepared prepared) throws InterruptedException;
  }

  @Option(
      names = "--p99",
      required = true,
      paramLabel = "[KIND=]TIME",
      converter = TargetConverter.class,
      description =
          "The time from arrival to completion that 99%% of the tasks must keep to, such"
              + " as 40ms. To give one kind of task its own target, repeat it as KIND=TIME.")
  private List<Targets.Target> p99 = new ArrayList<>();

  @Mixin WorkOptions work = new WorkOptions();

  @Mixin private ClassPathOption classPath = new ClassPathOption();

  @Option(
      names = "--trial",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description =
          "The length of each run. By default it follows from the rate and the task time.")
  @Nullable Duration trial;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seeds the arrivals and task times. Default: 1.")
  long seed = 1;

  private final int cores = Runtime.getRuntime().availableProcessors();

  void check(@Nullable Path output) throws IOException {
    work.check();
    require(p99.stream().noneMatch(target -> target.p99().isZero()), "--p99 must be above zero");
    require(p99.size() <= MOST_TARGETS, "--p99: the limit is " + MOST_TARGETS + " targets");
    require(
        p99.stream().map(target -> target.kind().toLowerCase(Locale.ROOT)).distinct().count()
            == p99.size(),
        "--p99 is given twice for the same tasks");
    require(trial == null || trial.toSeconds() >= 1, "--trial must be at least 1s");
    if (output != null) {
      OutputFile.checkedAgainst(
          output,
          Stream.concat(Stream.ofNullable(work.trace), Stream.ofNullable(work.hlog)).toList());
    }
  }

  /**
   * Runs the command again in a JVM of its own, since the flag names code that may hang or exit.
   */
  static int inAChild(String flag, Class<?> mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    try {
      return Supervisor.run(mainClass, arguments, Supervisor.Output.TO_STANDARD_ERROR);
    } catch (Supervisor.EndedEarlyException e) {
      throw new BadInputException(
          flag + ": its JVM " + e.getMessage() + "; does the class call System.exit?");
    }
  }

  void applyClassPath(boolean runsServiceCode) {
    if (runsServiceCode) {
      classPath.applyAlone();
    } else {
      classPath.apply();
    }
  }

  /** A task in a pool that has deadlocked is freed only after its trial. */
  Watchdog newWatchdog() {
    Duration target = new Targets(p99).loosest().p99();
    return new Watchdog(trial != null && trial.compareTo(target) > 0 ? trial : target);
  }

  /**
   * Reads the input, profiles any real tasks and does the job, all under the watchdog.
   *
   * @param context every worker inherits it, and so finds the user's drivers and resources
   */
  <T> T run(Watchdog watchdog, ClassLoader context, Job<T> job)
      throws IOException, InterruptedException {
    Constructor<?> task =
        work.task == null ? null : UsersTasks.find(work.task, UsersClassPath.loader());
    SizeInput input = new SizeInput(work);
    SizingProblem synthetic = task == null ? input.withSyntheticTasks(new Targets(p99)) : null;
    return watchdog.watch(
        () -> {
          Thread.currentThread().setContextClassLoader(context);
          if (synthetic != null) {
            Duration length = lengthFor(input, synthetic);
            return job.run(
                new Prepared(
                    Workload.synthetic(synthetic, cores),
                    length,
                    input.assumptions.onCores(cores)));
          }
          return job.run(profiled(UsersTasks.create(requireNonNull(task), watchdog), input));
        });
  }

  private Prepared profiled(UsersTasks tasks, SizeInput input) throws InterruptedException {
    input.assumptions.realTasks();
    TaskProfile profile = TaskProfile.of(tasks, new Targets(p99), input.rate(), cores);
    SizingProblem problem = input.with(profile.model(), profile.targets());
    return new Prepared(
        new Workload(
            problem, profile.limit(), profile.toRun(), profile.nesting(), profile.findings()),
        lengthFor(input, problem),
        input.assumptions.onCores(cores));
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
