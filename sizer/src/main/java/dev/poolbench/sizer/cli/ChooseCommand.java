package dev.poolbench.sizer.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.Queues;
import dev.poolbench.measure.cli.ExitCode;
import dev.poolbench.measure.cli.HelpOption;
import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.report.Format;
import dev.poolbench.sizer.choose.ChoiceAdvice;
import dev.poolbench.sizer.choose.Chooser;
import dev.poolbench.sizer.choose.ContenderList;
import dev.poolbench.sizer.choose.ContenderPool;
import dev.poolbench.sizer.choose.Policies;
import dev.poolbench.sizer.choose.PoolSettings;
import dev.poolbench.sizer.output.ChoiceOutput;
import dev.poolbench.sizer.task.UsersExecutor;
import dev.poolbench.sizer.task.Watchdog;
import dev.poolbench.testkit.Supervisor;
import dev.poolbench.testkit.UsersClassPath;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares executors on a user's own work. */
@Command(
    name = "java -jar benchmarks.jar choose",
    sortOptions = false,
    description =
        "Sizes a pool for your work, and then compares pools, queues and policies on it, against what you run today. It takes about four minutes.",
    footer =
        "%nExit codes: 0 a contender meets the target, 1 none does, 2 bad usage or input, or a task that failed.")
public final class ChooseCommand implements Callable<Integer> {
  private static final int MOST_ROUNDS = 100;

  @Mixin private ProblemOptions problem = new ProblemOptions();

  @Option(
      names = "--current",
      paramLabel = "EXECUTOR",
      description =
          "What you run today, such as"
              + " pool=jdk,workers=16,queue=linked,capacity=1000,policy=caller-runs. You can"
              + " also name a class that is an Executor or a Supplier of one.")
  private @Nullable String current;

  @Option(
      names = "--pool",
      split = ",",
      paramLabel = "NAME",
      description =
          "The pools to compare, as built-in names or classes. Default: jdk, cas,"
              + " forkjoin and, from Java 21, virtual.")
  private List<String> pools = new ArrayList<>();

  @Option(
      names = "--queue",
      split = ",",
      paramLabel = "NAME",
      description =
          "The queues to compare, as built-in names or classes. Default: task and lanes"
              + " for our pools, and linked for others.")
  private List<String> queues = new ArrayList<>();

  @Option(
      names = "--policy",
      split = ",",
      paramLabel = "NAME",
      description =
          "The rejection policies to compare, as built-in names or classes. Default:"
              + " abort and caller-runs.")
  private List<String> policies = new ArrayList<>();

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "How many times each contender runs each load. Default: 5, or as few as 3 if"
              + " the trials are long.")
  private @Nullable Integer rounds;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table, markdown, csv or json. Default: table.")
  private Format format = Format.TABLE;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Also writes the answer to this file. It is an HTML page, unless its name ends"
              + " in .csv, .json or .md.")
  private @Nullable Path file;

  @Mixin HelpOption help = new HelpOption();

  private final Class<?> mainClass;
  private final List<String> arguments;
  private final long startNanos = System.nanoTime();

  /** With a class of the user's service, the command runs itself in a child JVM by these. */
  public ChooseCommand(Class<?> mainClass, List<String> arguments) {
    this.mainClass = mainClass;
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    problem.check(file);
    require(
        rounds == null || (rounds >= 2 && rounds <= MOST_ROUNDS),
        "--rounds must be from 2 to " + MOST_ROUNDS);
    String currentClass = current == null || CurrentValues.areIn(current) ? null : current;
    boolean runsServiceCode = problem.work.task != null || currentClass != null;
    if (runsServiceCode && Supervisor.needsChild()) {
      return ProblemOptions.inAChild(
          problem.work.task != null ? "--task" : "--current", mainClass, arguments);
    }
    problem.applyClassPath(runsServiceCode);
    checkNames();
    List<String> classes =
        Stream.of(
                pools.stream(),
                queues.stream(),
                policies.stream(),
                Stream.ofNullable(problem.work.task),
                Stream.ofNullable(currentClass))
            .flatMap(names -> names)
            .toList();
    Watchdog watchdog = problem.newWatchdog();
    Supplier<@Nullable ContenderPool> yours = findCurrent(watchdog);
    ChoiceAdvice advice =
        problem.run(
            watchdog,
            runsServiceCode ? UsersClassPath.loader() : UsersClassPath.contextFor(classes),
            prepared -> choose(prepared, yours.get(), ClassPathOption.origins(classes.stream())));
    write(new ChoiceOutput(advice));
    return advice.advised().isPresent() ? ExitCode.SUCCESS : ExitCode.FINDING;
  }

  private void checkNames() {
    checkEach("--pool", pools, BuiltInPool::named);
    checkEach("--queue", queues, Queues::named);
    checkEach("--policy", policies, Policies::create);
    pools.forEach(pool -> requireAvailable("--pool", pool));
  }

  private static void checkEach(String flag, List<String> names, Consumer<String> lookUp) {
    try {
      names.forEach(lookUp);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(flag + ": " + e.getMessage());
    }
  }

  private static void requireAvailable(String flag, String pool) {
    require(
        ContenderList.hasVirtualThreads() || !pool.equals(BuiltInPool.VIRTUAL.label()),
        flag + ": virtual threads need Java 21 or later");
  }

  /** Refuses a bad value now. A class is built later, under the watchdog. */
  private Supplier<@Nullable ContenderPool> findCurrent(Watchdog watchdog) {
    String given = current;
    if (given == null) {
      return () -> null;
    }
    if (CurrentValues.areIn(given)) {
      PoolSettings settings = CurrentValues.parse(given);
      requireAvailable("--current", settings.pool());
      return () -> ContenderPool.current(settings);
    }
    Constructor<?> constructor = UsersExecutor.find(given, UsersClassPath.loader());
    return () -> ContenderPool.current(given, UsersExecutor.create(constructor, watchdog));
  }

  private ChoiceAdvice choose(
      ProblemOptions.Prepared prepared, @Nullable ContenderPool yours, List<String> origins) {
    Chooser.Effort effort =
        new Chooser.Effort(
            prepared.trial(), problem.trial != null, rounds, startNanos, problem.seed);
    return new Chooser(prepared.work(), new ContenderList(pools, queues, policies), yours, effort)
        .advise(Stream.concat(origins.stream(), prepared.assumptions().stream()).toList());
  }

  private void write(ChoiceOutput output) throws IOException {
    Supervisor.print(output.render(format));
    if (!format.isForPeople()) {
      System.err.print(Format.TABLE.paragraph(output.advice().answer()));
    }
    if (file != null) {
      String name = file.toString().toLowerCase(Locale.ROOT);
      OutputFile.replace(
          file,
          switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "csv" -> output.render(Format.CSV);
            case "json" -> output.render(Format.JSON);
            case "md" -> output.render(Format.MARKDOWN);
            default -> output.html();
          });
    }
  }
}
