package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.IterationSettings.Iterations;
import dev.poolbench.measure.run.launch.hook.ListingHook;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** Finds the rows of a plan without running them, and which of them cannot be sliced. */
public final class RowLister {
  /** In place of JMH's 50 s, for a benchmark whose author has not said how long it needs. */
  private static final Duration UNSTATED_WARMUP = Duration.ofSeconds(2);

  /** Beyond this, time is better spent on another JVM. */
  private static final Duration ENOUGH_MEASUREMENT = Duration.ofSeconds(1);

  /** The hooks are compiled for it. */
  private static final int LEAST_JAVA = 17;

  /**
   * The rows of a plan.
   *
   * @param whyNot the reason, if the rows cannot be run one by one with a hook
   */
  public record Listing(List<DiscoveredRow> rows, Optional<String> whyNot) {
    static Listing impossible(String reason) {
      return new Listing(List.of(), Optional.of(reason));
    }
  }

  private final RowStarter starter;
  private final ScratchFolder scratch;
  private final JmhFlags flags;

  public RowLister(RowStarter starter) {
    this.starter = starter;
    scratch = starter.scratch();
    flags = starter.launcher().flags();
  }

  public Listing list(List<Selection> selections) throws IOException, InterruptedException {
    Optional<String> obstacle = scratch.whyNoSockets().or(this::obstacleInFlags);
    if (obstacle.isPresent()) {
      return Listing.impossible(obstacle.get());
    }
    Set<DiscoveredRow> rows = new LinkedHashSet<>();
    for (Selection selection : selections) {
      starter.interruption().check();
      Listing part = list(selection);
      if (part.whyNot().isPresent()) {
        return part;
      }
      rows.addAll(part.rows());
    }
    return new Listing(List.copyOf(rows), Optional.empty());
  }

  private Optional<String> obstacleInFlags() {
    if (flags.valuesOf("f").contains("0")) {
      return Optional.of("-f 0 runs everything in one JVM");
    }
    return flags.has("wm") || flags.has("wmb") || flags.has("wf")
        ? Optional.of("-wf, -wm and -wmb ask for a warm-up of their own")
        : Optional.empty();
  }

  private Listing list(Selection selection) throws IOException, InterruptedException {
    Path folder = scratch.newFolder();
    ProfilerInjection hook =
        new ProfilerInjection(
            scratch.classes(),
            scratch.newFolder(),
            typed ->
                typed
                    .without("prof")
                    .without("foe")
                    .without("gc")
                    .without("v")
                    .with("wf", 0)
                    .with("f", 0)
                    .and("prof", ListingHook.class.getName() + ":" + folder),
            /* takesTurns= */ false);
    String log = starter.launcher().list(selection, hook);
    List<DiscoveredRow> rows = new ArrayList<>();
    for (int row = 0; Files.exists(folder.resolve(String.valueOf(row))); row++) {
      Properties facts = new Properties();
      try (InputStream file = Files.newInputStream(folder.resolve(String.valueOf(row)))) {
        facts.load(file);
      }
      Optional<String> obstacle = obstacleIn(facts, selection.side());
      if (obstacle.isPresent()) {
        return Listing.impossible(obstacle.get());
      }
      rows.add(rowOf(facts, selection.side()));
    }
    return isWhole(rows, log)
        ? new Listing(rows, Optional.empty())
        : Listing.impossible(
            selection.side().jar() + " does not list all its benchmarks when asked through JMH");
  }

  /**
   * A row that is left out here would escape the gate. JMH may stop early, or fail a row before the
   * hook has it. Our own jar ends in words of its own, and once stopped at a row's first mode.
   */
  private boolean isWhole(List<DiscoveredRow> rows, String log) {
    long modes = rows.stream().map(row -> row.key().mode()).distinct().count();
    return !rows.isEmpty()
        && linesLike("# Run complete.*|Results are in .*", log) > 0
        && Math.max(linesLike("# Benchmark: .*", log), linesLike("FAILED .*", log)) <= rows.size()
        && (modes > 1 || !flags.hasSeveralModes());
  }

  private static long linesLike(String pattern, String log) {
    return log.lines().filter(line -> line.matches(pattern)).count();
  }

  private static Optional<String> obstacleIn(Properties facts, Side side) {
    String java = facts.getProperty("java");
    if (Integer.parseInt(java.split("\\D", 2)[0]) < LEAST_JAVA) {
      return Optional.of("the forks run on Java " + java + ", and slices need " + LEAST_JAVA);
    }
    if (!facts.getProperty("forks").equals("0")) {
      return Optional.of("the main class of " + side.jar() + " sets the forks itself");
    }
    return keyOf(facts).params().values().stream()
        .filter(value -> value.contains(","))
        .map(value -> "-p cannot select the value '" + value + "', which has a comma")
        .findFirst();
  }

  private DiscoveredRow rowOf(Properties facts, Side side) {
    Iterations warmup = iterations(facts.getProperty("warmup"));
    Iterations measurement = iterations(facts.getProperty("measurement"));
    Duration timeout = Duration.ofNanos(Long.parseLong(facts.getProperty("timeout")));
    boolean statesWarmup = flags.has("w") || isTrue(facts, "statesWarmup");
    return new DiscoveredRow(
        side,
        keyOf(facts),
        new IterationSettings(warmup, measurement, timeout, IterationSettings.Turns.NONE),
        isTrue(facts, "windows")
            ? new IterationSettings(warmup, measurement, timeout, IterationSettings.Turns.WINDOWS)
            : new IterationSettings(
                statesWarmup
                    ? warmup
                    : warmup.within(UNSTATED_WARMUP).endingWhenSteady(!flags.has("wi")),
                flags.has("r") ? measurement : measurement.within(ENOUGH_MEASUREMENT),
                timeout,
                IterationSettings.Turns.SLICES),
        whyForks(facts),
        isTrue(facts, "startsSmall"));
  }

  private static RowKey keyOf(Properties facts) {
    NavigableMap<String, String> params = RowKey.newParams();
    for (String name : facts.stringPropertyNames()) {
      if (name.startsWith(ListingHook.PARAM)) {
        params.put(name.substring(ListingHook.PARAM.length()), facts.getProperty(name));
      }
    }
    return new RowKey(
        facts.getProperty("benchmark"),
        "",
        facts.getProperty("mode"),
        Integer.parseInt(facts.getProperty("threads")),
        params);
  }

  private Optional<String> whyForks(Properties facts) {
    if (facts.getProperty("mode").equals("ss")) {
      return Optional.of("a single shot cannot be cut");
    }
    if (!facts.getProperty("batch").equals("1")) {
      return Optional.of("JMH counts only whole batches, which may not fit in a slice");
    }
    if (isTrue(facts, "setsUpIterations") && !isTrue(facts, "windows")) {
      return Optional.of("its per-iteration set-up would run again for each slice");
    }
    if (flags.valuesOf("gc").stream().anyMatch(Boolean::parseBoolean)) {
      return Optional.of("-gc would collect before each slice");
    }
    // That one counts only between the start and the end of an iteration.
    return flags.valuesOf("prof").stream()
        .filter(profiler -> !JmhFlags.isGcProfiler(profiler))
        .map(profiler -> "-prof " + profiler + " would watch the waiting too")
        .findFirst();
  }

  private static boolean isTrue(Properties facts, String name) {
    return Boolean.parseBoolean(facts.getProperty(name));
  }

  private static Iterations iterations(String countAndNanos) {
    String[] parts = countAndNanos.split(" ", 2);
    return new Iterations(Integer.parseInt(parts[0]), Duration.ofNanos(Long.parseLong(parts[1])));
  }
}
