package dev.poolbench.measure.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.hook.JitWarmup;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.util.Utils;

/**
 * Gives each contender one JVM for a whole round, in which it runs all of that contender's rows.
 * The JVM first runs every kind of work, as a service's has, so that no row meets code that was
 * compiled for it alone, and no row depends on the ones before it.
 *
 * <p>A row that needs other JVM flags gets another JVM, and one that takes no turns gets a fresh
 * one.
 */
public final class SharedJvmLauncher implements Launcher {
  private static final List<String> PRIMING_FLAGS =
      List.of("-f", "0", "-wf", "0", "-wi", "1", "-i", "1");

  private static final Duration PRIMING_HANG = Duration.ofMinutes(1);

  /** For a row that its JVM has run already. {@link JitWarmup} adds what it still needs. */
  private static final Duration PRIMED_WARMUP = Duration.ofMillis(100);

  private static final Duration ENOUGH_WARMUP = Duration.ofSeconds(1);

  /** Time is better spent on another round, since JVMs differ as much as slices do. */
  private static final Duration ENOUGH_MEASUREMENT = Duration.ofMillis(300);

  /**
   * What the benchmarks' owner knows of who may share a JVM.
   *
   * @param contenderOf rows of one contender share it
   * @param primerOf a single-shot row of the same contender, which runs every kind of work
   * @param isPrimed whether a row's own kind of work is among those
   */
  public record Sharing(
      Function<RowKey, String> contenderOf,
      Function<RowKey, Optional<RowKey>> primerOf,
      Predicate<RowKey> isPrimed) {}

  private record Kind(String contender, List<String> command) {}

  private record Idle(Kind kind, SharedJvm jvm) {}

  private final ClasspathLauncher forks;
  private final Sharing sharing;
  private final long mostJvms;
  private final Set<RowKey> failedPrimers = ConcurrentHashMap.newKeySet();

  /** The least recently used comes first. */
  @GuardedBy("this")
  private final Deque<Idle> idle = new ArrayDeque<>();

  @GuardedBy("this")
  private int busy;

  /** Idle JVMs are ended early rather than let more than so many live. */
  public SharedJvmLauncher(ClasspathLauncher forks, Sharing sharing, long mostJvms) {
    this.forks = forks;
    this.sharing = sharing;
    this.mostJvms = mostJvms;
  }

  @Override
  public ForkResult run(Selection row, int round, ProfilerInjection hook)
      throws IOException, InterruptedException {
    if (!hook.takesTurns()) {
      return forks.run(row, round, hook);
    }
    BenchmarkListEntry stated =
        JmhArguments.find(List.of("^" + Pattern.quote(row.pattern().benchmark()) + "$"), List.of())
            .iterator()
            .next();
    JmhFlags flags = withoutBatchCompilation(forks.flagsFor(row, hook), stated).with("f", 0);
    Options options = forks.optionsFor(flags, row.pattern(), round);
    Kind kind = new Kind(sharing.contenderOf().apply(row.pattern()), commandFor(options, stated));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    SharedJvm jvm = takeIdle(kind);
    try {
      jvm = jvm != null ? jvm : startPrimed(kind, row.pattern());
      Optional<List<RunResult>> results =
          jvm.measure(
              options, hook.scratch().resolve("results"), new PrintStream(printed, true, UTF_8));
      if (results.isEmpty()) {
        String exit = "its JVM ended with exit code " + jvm.exitCode();
        return ForkResult.failed(row, round, forks.failureIn(printed).orElse(exit));
      }
      synchronized (this) {
        idle.add(new Idle(kind, jvm));
      }
      return ForkResult.of(row, round, asForks(results.get()));
    } finally {
      forks.log(printed.toString(UTF_8).replaceAll("# (Fork: N/A|\\*\\*\\* WARNING).*\\R", ""));
      synchronized (this) {
        busy--;
      }
    }
  }

  /** JMH saw no fork, but each result does come from a JVM of its own round. */
  private static List<BenchmarkResult> asForks(List<RunResult> results) {
    return results.stream()
        .flatMap(result -> result.getBenchmarkResults().stream())
        .map(
            fork ->
                new BenchmarkResult(
                    JmhParams.withForks(fork.getParams(), 1),
                    fork.getIterationResults(),
                    fork.getMetadata()))
        .toList();
  }

  /** Null if the caller must start one, for which this makes room. */
  private synchronized @Nullable SharedJvm takeIdle(Kind kind) throws InterruptedException {
    busy++;
    idle.removeIf(waiting -> !waiting.jvm().isAlive());
    for (Idle candidate : idle) {
      if (candidate.kind().equals(kind)) {
        idle.remove(candidate);
        return candidate.jvm();
      }
    }
    while (!idle.isEmpty() && idle.size() + busy > mostJvms) {
      idle.remove().jvm().end();
    }
    return null;
  }

  /** A contender that fails its primer goes without, so that each row fails or passes by itself. */
  private SharedJvm startPrimed(Kind kind, RowKey row) throws IOException, InterruptedException {
    SharedJvm jvm = new SharedJvm(kind.command());
    RowKey primer = primerOf(row).orElse(null);
    if (primer == null) {
      return jvm;
    }
    Options options = forks.optionsFor(new JmhFlags(PRIMING_FLAGS), primer, 0);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    if (jvm.prime(options, PRIMING_HANG, new PrintStream(printed, true, UTF_8))) {
      return jvm;
    }
    jvm.end();
    forks.log(printed.toString(UTF_8));
    if (failedPrimers.add(primer)) {
      System.err.println(
          "Warning: " + primer + " failed, so that contender's JVMs run no other work first.");
    }
    return new SharedJvm(kind.command());
  }

  private Optional<RowKey> primerOf(RowKey row) {
    return sharing.primerOf().apply(row).filter(primer -> !failedPrimers.contains(primer));
  }

  /**
   * A benchmark asks for {@code -Xbatch} so that its threads cannot starve the compiler. A shared
   * JVM compiles while it waits for its turn, and the flag would triple the time that priming
   * takes.
   */
  private static JmhFlags withoutBatchCompilation(JmhFlags flags, BenchmarkListEntry stated) {
    List<String> jvmArgs = new ArrayList<>(stated.getJvmArgs().orElse(List.of()));
    return !flags.has("jvmArgs") && jvmArgs.remove("-Xbatch")
        ? flags.with("jvmArgs", String.join(" ", jvmArgs))
        : flags;
  }

  /** The Java program and the flags that JMH would give a fork of this row. */
  private static List<String> commandFor(Options options, BenchmarkListEntry stated) {
    List<String> command = new ArrayList<>();
    command.add(options.getJvm().orElse(stated.getJvm().orElse(Utils.getCurrentJvm())));
    command.addAll(
        options.getJvmArgsPrepend().orElse(stated.getJvmArgsPrepend().orElse(List.of())));
    command.addAll(
        options
            .getJvmArgs()
            .orElse(
                stated
                    .getJvmArgs()
                    .orElse(ManagementFactory.getRuntimeMXBean().getInputArguments())));
    command.addAll(options.getJvmArgsAppend().orElse(stated.getJvmArgsAppend().orElse(List.of())));
    return command;
  }

  @Override
  public IterationSettings timingInTurns(RowKey row, IterationSettings fresh) {
    boolean primed = primerOf(row).isPresent() && sharing.isPrimed().test(row);
    boolean keepsWarmup = flags().has("w") || flags().has("wi");
    IterationSettings.Iterations warmup =
        primed
            ? new IterationSettings.Iterations(1, PRIMED_WARMUP)
            : fresh.warmup().within(ENOUGH_WARMUP);
    boolean keepsLength =
        fresh.turns() != IterationSettings.Turns.SLICES || flags().has("r") || flags().has("i");
    return new IterationSettings(
        keepsWarmup ? fresh.warmup() : warmup,
        keepsLength ? fresh.measurement() : fresh.measurement().within(ENOUGH_MEASUREMENT),
        fresh.timeout(),
        fresh.turns(),
        /* shared= */ true);
  }

  @Override
  public synchronized void endRound() throws InterruptedException {
    while (!idle.isEmpty()) {
      idle.remove().jvm().end();
    }
  }

  @Override
  public ForkResult runUnhooked(Selection rows, int round, ProfilerInjection setup) {
    return forks.runUnhooked(rows, round, setup);
  }

  @Override
  public String list(Selection rows, ProfilerInjection hook) {
    return forks.list(rows, hook);
  }

  @Override
  public JmhFlags flags() {
    return forks.flags();
  }

  @Override
  public void ignoreJmhLock() {
    forks.ignoreJmhLock();
  }
}
