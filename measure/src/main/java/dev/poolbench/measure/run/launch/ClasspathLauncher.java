package dev.poolbench.measure.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.output.TeeOutputStream;
import org.openjdk.jmh.profile.Profiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Forks the benchmarks on this JVM's class path. Each row gets a fresh JVM. */
public final class ClasspathLauncher implements Launcher {
  private static final String FAILURE = "<failure>";

  /**
   * What the benchmarks' owner adds to each fork.
   *
   * @param profiler joins the user's
   * @param jvmFlags go before the user's
   * @param explainer puts the stack trace that a failed fork printed into one line
   */
  public record Extras(
      Class<? extends Profiler> profiler,
      List<String> jvmFlags,
      Function<String, Optional<String>> explainer) {}

  private final JmhFlags flags;
  private final Extras extras;
  private final boolean silent;
  private final PrintStream jmhLog;

  public ClasspathLauncher(JmhArguments arguments, Extras extras, PrintStream jmhLog) {
    this.flags = arguments.flags();
    this.extras = extras;
    this.silent = arguments.options().verbosity().orElse(VerboseMode.NORMAL) == VerboseMode.SILENT;
    this.jmhLog = jmhLog;
  }

  @Override
  public ForkResult runUnhooked(Selection rows, int round, ProfilerInjection setup) {
    return run(rows, round, profiled(setup.flags().apply(flags)), jmhLog);
  }

  @Override
  public ForkResult run(Selection row, int round, ProfilerInjection hook) {
    JmhFlags hooked = flagsFor(row, hook);
    if (!hook.takesTurns()) {
      return run(row, round, hooked, jmhLog);
    }
    // Kept back, so that the logs of JVMs that take turns do not mingle.
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    try {
      return run(row, round, hooked, log);
    } finally {
      jmhLog.print(log.toString(UTF_8));
    }
  }

  JmhFlags flagsFor(Selection row, ProfilerInjection hook) {
    return profiled(hook.flags().apply(flags).with("bm", row.pattern().mode()));
  }

  private JmhFlags profiled(JmhFlags given) {
    return new JmhFlags(
        Stream.concat(given.words().stream(), Stream.of("-prof", extras.profiler().getName()))
            .toList());
  }

  Options optionsFor(JmhFlags given, RowKey row, int round) {
    return JmhArguments.forOneFork(given, row, round == 0, extras.jvmFlags());
  }

  void log(String output) {
    if (!silent) {
      jmhLog.print(output);
    }
  }

  private ForkResult run(Selection rows, int round, JmhFlags given, OutputStream log) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    OutputStream both = silent ? printed : new TeeOutputStream(log, printed);
    try {
      List<BenchmarkResult> results =
          runJmh(given, rows, round, both).stream()
              .flatMap(result -> result.getBenchmarkResults().stream())
              .toList();
      // An exception of a class that only the fork has cannot be sent here, so JMH throws none.
      return failureIn(printed)
          .map(cause -> ForkResult.failed(rows, round, cause))
          .orElseGet(() -> ForkResult.of(rows, round, results));
    } catch (RunnerException e) {
      return ForkResult.failed(rows, round, failureIn(printed).orElseGet(() -> causeOf(e)));
    }
  }

  Optional<String> failureIn(ByteArrayOutputStream printed) {
    String log = printed.toString(UTF_8);
    int start = log.indexOf(FAILURE);
    return start < 0 ? Optional.empty() : extras.explainer().apply(log.substring(start));
  }

  @Override
  public String list(Selection rows, ProfilerInjection hook) {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    try {
      runJmh(hook.flags().apply(flags), rows, 0, log);
      return log.toString(UTF_8);
    } catch (RunnerException e) {
      return "";
    }
  }

  private Collection<RunResult> runJmh(JmhFlags flags, Selection rows, int round, OutputStream log)
      throws RunnerException {
    Options options = optionsFor(flags, rows.pattern(), round);
    // Failures are read from the output, so there is one even when none of it is kept.
    VerboseMode verbosity =
        silent ? VerboseMode.NORMAL : options.verbosity().orElse(VerboseMode.NORMAL);
    return new Runner(
            options,
            OutputFormatFactory.createFormatInstance(new PrintStream(log, true, UTF_8), verbosity))
        .run();
  }

  private static String causeOf(RunnerException e) {
    if (!(e.getCause() instanceof BenchmarkException failure)) {
      // A bad profiler, or another JMH holding the lock: no other row would fare better.
      throw new BadInputException(requireNonNullElse(e.getCause(), e).getMessage() + "");
    }
    Throwable[] thrown = failure.getSuppressed();
    return String.valueOf(thrown.length > 0 ? thrown[0] : failure);
  }

  @Override
  public JmhFlags flags() {
    return flags;
  }

  /** JMH reads this once, so it must come before the first fork. */
  @Override
  public void ignoreJmhLock() {
    System.setProperty(JmhLock.IGNORE, "true");
  }
}
