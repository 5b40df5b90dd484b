package dev.poolbench.sizer.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.measure.cli.ExitCode;
import dev.poolbench.measure.cli.HelpOption;
import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.report.Format;
import dev.poolbench.sizer.output.AdviceJson;
import dev.poolbench.sizer.output.AdviceText;
import dev.poolbench.sizer.output.ExecutorCode;
import dev.poolbench.sizer.output.PlanPage;
import dev.poolbench.sizer.search.RealTrials;
import dev.poolbench.sizer.search.Sizer;
import dev.poolbench.sizer.search.SizingAdvice;
import dev.poolbench.sizer.search.Trials;
import dev.poolbench.sizer.search.Workload;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.Supervisor;
import dev.poolbench.testkit.UsersClassPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
  @Mixin private ProblemOptions problem = new ProblemOptions();

  @Option(
      names = "--pool",
      paramLabel = "NAME",
      description = "The pool to size, as a built-in name or a class. Default: ${DEFAULT-VALUE}.")
  private String pool = ExecutorCode.BUILDERS_POOL.label();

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

  /**
   * With {@code --task}, the command runs itself in a child JVM by this class and these arguments.
   */
  public SizeCommand(Class<?> mainClass, List<String> arguments) {
    this.mainClass = mainClass;
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    problem.check(page);
    require(format == Format.TABLE || format == Format.JSON, "--format must be table or json");
    boolean realTasks = problem.work.task != null;
    if (realTasks && Supervisor.needsChild()) {
      return ProblemOptions.inAChild("--task", mainClass, arguments);
    }
    problem.applyClassPath(realTasks);
    PoolFactory factory = findPool();
    SizingAdvice advice =
        problem.run(
            problem.newWatchdog(),
            realTasks ? UsersClassPath.loader() : UsersClassPath.contextFor(List.of(pool)),
            prepared -> advise(prepared, factory));
    Supervisor.print(
        format == Format.JSON ? AdviceJson.of(advice, pool) : AdviceText.of(advice, pool));
    if (page != null) {
      OutputFile.replace(page, new PlanPage(advice, pool).render());
    }
    return advice.meetsTarget() ? ExitCode.SUCCESS : ExitCode.FINDING;
  }

  private PoolFactory findPool() {
    require(
        !pool.equals(BuiltInPool.VIRTUAL.label()),
        "--pool: virtual threads are not pooled, so there is nothing to size");
    try {
      return BuiltInPool.named(pool);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--pool: " + e.getMessage());
    }
  }

  private SizingAdvice advise(ProblemOptions.Prepared prepared, PoolFactory factory) {
    Workload work = prepared.work();
    Trials trials = new RealTrials(factory, prepared.trial(), work, problem.seed);
    List<String> findings = new ArrayList<>(work.findings());
    findings.addAll(
        ClassPathOption.origins(
            Stream.concat(Stream.of(pool), Stream.ofNullable(problem.work.task))));
    return new Sizer(work.problem(), work.limit(), trials, page != null)
        .advise(findings, prepared.assumptions());
  }
}
