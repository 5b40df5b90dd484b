package dev.poolbench.run;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolbench.bench.Cell;
import dev.poolbench.results.BadInputException;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs a plan: one fork of each cell per round, in shuffled order, so that drift hits all alike.
 */
public final class Rounds {
  private final Plan plan;
  private final JmhArguments arguments;
  private final RunFolder folder;
  private final Forks forks;
  private final Map<Cell, String> failures = new LinkedHashMap<>();

  /** Set on Ctrl-C, which also kills the fork under way: that is no failure of its benchmark. */
  @GuardedBy("this")
  private boolean stopped;

  /** The results, and the cause of each failure. */
  public record Outcome(List<RunResult> results, Map<Cell, String> failures) {}

  public Rounds(Plan plan, JmhArguments arguments, RunFolder folder) {
    this.plan = plan;
    this.arguments = arguments;
    this.folder = folder;
    this.forks = new Forks(plan.cells());
  }

  /** Saves the results after each round, and on Ctrl-C. */
  public Outcome run(PrintStream jmhLog, PrintStream progressLog) throws IOException {
    Thread onInterrupt = new Thread(this::stop);
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    Progress progress = new Progress(progressLog, plan.cells().size() * plan.rounds());
    List<Cell> order = new ArrayList<>(plan.cells());
    boolean failFast = arguments.options().shouldFailOnError().orElse(false);
    try {
      for (int round = 0; round < plan.rounds(); round++) {
        Collections.shuffle(order);
        for (Cell cell : order) {
          if (failures.isEmpty() || !(failFast || failures.containsKey(cell))) {
            progress.starting(cell);
            fork(cell, round, jmhLog);
          }
        }
        save();
      }
    } finally {
      finish();
    }
    return new Outcome(forks.merged(), failures);
  }

  private void fork(Cell cell, int round, PrintStream jmhLog) {
    Options options = arguments.forOneFork(cell, round == 0);
    VerboseMode verbosity = options.verbosity().orElse(VerboseMode.NORMAL);
    try {
      forks.add(
          cell,
          new Runner(options, OutputFormatFactory.createFormatInstance(jmhLog, verbosity)).run());
    } catch (RunnerException e) {
      if (!(e.getCause() instanceof BenchmarkException failure)) {
        // A bad profiler, or another JMH holding the lock: no other cell would fare better.
        throw new BadInputException(Objects.requireNonNullElse(e.getCause(), e).getMessage() + "");
      }
      Throwable[] thrown = failure.getSuppressed();
      failures.put(cell, String.valueOf(thrown.length > 0 ? thrown[0] : failure));
    }
  }

  /** Failures take effect only here, so that Ctrl-C does not cost a cell its earlier forks. */
  private synchronized void save() throws IOException {
    if (!stopped) {
      failures.keySet().forEach(forks::drop);
      folder.save(forks.merged());
    }
  }

  private synchronized void finish() {
    stopped = true;
  }

  private synchronized void stop() {
    if (stopped) {
      return;
    }
    stopped = true;
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
    try {
      folder.save(forks.merged());
      System.err.println("Interrupted. The finished forks are in " + folder.path());
    } catch (IOException e) {
      System.err.println("Interrupted, and the results could not be saved: " + e);
    }
  }
}
