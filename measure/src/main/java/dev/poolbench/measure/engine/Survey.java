package dev.poolbench.measure.engine;

import dev.poolbench.measure.engine.Timing.Iterations;
import dev.poolbench.measure.engine.hook.ListingHook;
import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.RowKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Properties;

/** Finds the rows of a plan without running them, and which of them cannot be sliced. */
final class Survey {
  /** In place of JMH's 50 s, for a benchmark whose author has not said how long it needs. */
  private static final Duration UNSTATED_WARMUP = Duration.ofSeconds(2);

  /** Beyond this, time is better spent on another JVM. */
  private static final Duration ENOUGH_MEASUREMENT = Duration.ofSeconds(1);

  /** The hooks are compiled for it. */
  private static final int LEAST_JAVA = 17;

  private final Launcher launcher;
  private final Scratch scratch;
  private final JmhFlags flags;

  Survey(Launcher launcher, Scratch scratch) {
    this.launcher = launcher;
    this.scratch = scratch;
    flags = launcher.flags();
  }

  /** Throws if the rows cannot be run one by one with a hook. */
  List<Entrant> rowsOf(Cell cell) throws IOException, InterruptedException, NeedsForks {
    if (flags.valuesOf("f").contains("0")) {
      throw new NeedsForks("-f 0 runs everything in one JVM");
    }
    if (flags.has("wm") || flags.has("wmb") || flags.has("wf")) {
      throw new NeedsForks("-wf, -wm and -wmb ask for a warm-up of their own");
    }
    Path folder = scratch.newFolder();
    Hook hook =
        new Hook(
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
            Timing.NONE);
    String log = launcher.list(cell, hook);
    List<Entrant> rows = new ArrayList<>();
    for (int row = 0; Files.exists(folder.resolve(String.valueOf(row))); row++) {
      Properties facts = new Properties();
      try (InputStream file = Files.newInputStream(folder.resolve(String.valueOf(row)))) {
        facts.load(file);
      }
      rows.add(entrant(cell, facts));
    }
    if (!isWhole(rows, log)) {
      throw new NeedsForks(cell.jar() + " does not list all its benchmarks when asked through JMH");
    }
    return rows;
  }

  /**
   * A row that is left out here would escape the gate. JMH may stop early, or fail a row before the
   * hook has it. Our own jar ends in words of its own, and once stopped at a row's first mode.
   */
  private boolean isWhole(List<Entrant> rows, String log) {
    long modes = rows.stream().map(row -> row.cell().key().mode()).distinct().count();
    return !rows.isEmpty()
        && linesLike("# Run complete.*|Results are in .*", log) > 0
        && Math.max(linesLike("# Benchmark: .*", log), linesLike("FAILED .*", log)) <= rows.size()
        && (modes > 1 || !flags.hasSeveralModes());
  }

  private static long linesLike(String pattern, String log) {
    return log.lines().filter(line -> line.matches(pattern)).count();
  }

  private Entrant entrant(Cell cell, Properties facts) throws NeedsForks {
    String java = facts.getProperty("java");
    if (Integer.parseInt(java.split("\\D", 2)[0]) < LEAST_JAVA) {
      throw new NeedsForks("the forks run on Java " + java + ", and slices need " + LEAST_JAVA);
    }
    if (!facts.getProperty("forks").equals("0")) {
      throw new NeedsForks("the main class of " + cell.jar() + " sets the forks itself");
    }
    Iterations warmup = iterations(facts.getProperty("warmup"));
    Iterations measurement = iterations(facts.getProperty("measurement"));
    Duration timeout = Duration.ofNanos(Long.parseLong(facts.getProperty("timeout")));
    boolean statesWarmup = flags.has("w") || isTrue(facts, "statesWarmup");
    return new Entrant(
        cell.narrowedTo(keyOf(facts)),
        new Timing(warmup, measurement, timeout, false),
        new Timing(
            statesWarmup ? warmup : warmup.within(UNSTATED_WARMUP),
            flags.has("r") ? measurement : measurement.within(ENOUGH_MEASUREMENT),
            timeout,
            true),
        whyForks(facts));
  }

  private static RowKey keyOf(Properties facts) throws NeedsForks {
    NavigableMap<String, String> params = RowKey.newParams();
    for (String name : facts.stringPropertyNames()) {
      if (name.startsWith(ListingHook.PARAM)) {
        String value = facts.getProperty(name);
        if (value.contains(",")) {
          throw new NeedsForks("-p cannot select the value '" + value + "', which has a comma");
        }
        params.put(name.substring(ListingHook.PARAM.length()), value);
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
    if (isTrue(facts, "setsUpIterations")) {
      return Optional.of("its per-iteration set-up would run again for each slice");
    }
    if (flags.valuesOf("gc").stream().anyMatch(Boolean::parseBoolean)) {
      return Optional.of("-gc would collect before each slice");
    }
    // That one counts only between the start and the end of an iteration.
    return flags.valuesOf("prof").stream()
        .filter(profiler -> !profiler.matches("gc(:.*)?"))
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
