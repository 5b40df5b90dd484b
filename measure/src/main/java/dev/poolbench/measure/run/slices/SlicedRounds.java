package dev.poolbench.measure.run.slices;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.launch.ForkResult;
import dev.poolbench.measure.run.launch.IterationSettings;
import dev.poolbench.measure.run.launch.RowStarter;
import dev.poolbench.measure.run.launch.RunningRow;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Plays the rounds of rows that are compared, in batches of JVMs that fit the memory. */
public final class SlicedRounds {
  /** Only so many first rounds are checked for bias. Whole forks then replace all of them. */
  public static final int CHECKED_ROUNDS = 2;

  private static final int CPUS = Runtime.getRuntime().availableProcessors();

  private record Start(DiscoveredRow row, int round) {}

  private final List<DiscoveredRow> rows;
  private final RowStarter starter;
  private final long memory;
  private final Predicate<Selection> mayRun;
  private final Map<Selection, List<SliceBiasDetector>> evidence = new HashMap<>();
  private final Map<Selection, Long> memoryNeeded = new HashMap<>();
  private final Deque<Start> planned = new ArrayDeque<>();
  private int firstRound;

  /** The live JVMs may take so many bytes of memory together. */
  public SlicedRounds(
      List<DiscoveredRow> rows, RowStarter starter, long memory, Predicate<Selection> mayRun) {
    this.rows = new ArrayList<>(rows);
    this.starter = starter;
    this.memory = memory;
    this.mayRun = mayRun;
  }

  public int mostAtOnce() {
    long oneRound = memoryNeeded.values().stream().mapToLong(Long::longValue).sum();
    // The first round of a lone row cannot show whether two of its JVMs get along.
    return oneRound == 0 || rows.size() == 1 ? 1 : (int) Math.max(1, memory / oneRound);
  }

  public void plan(int first, int rounds) {
    firstRound = first;
    for (int round = first; round < first + rounds; round++) {
      List<DiscoveredRow> order = new ArrayList<>(rows);
      Collections.shuffle(order);
      for (DiscoveredRow row : order) {
        planned.add(new Start(row, round));
      }
    }
  }

  public void keepOnly(Predicate<RowKey> wanted) {
    rows.removeIf(row -> !wanted.test(row.key()));
  }

  public boolean hasPlannedRounds() {
    return !planned.isEmpty();
  }

  /** Plays as many of the planned JVMs as fit the memory. */
  public SlicedResult playBatch() throws IOException, InterruptedException {
    JvmBatch batch = new JvmBatch(firstRound < CHECKED_ROUNDS, evidence);
    try {
      List<Start> started = fill(batch, planned);
      if (firstRound == 0 && (started.size() == 1 ? !planned.isEmpty() : overfills(batch))) {
        return SlicedResult.needsForks(
            "two of its JVMs may not fit in memory; if they do, set -Xmx");
      }
      int failed = batch.setUp().map(batch.rows()::indexOf).orElse(0);
      if (firstRound == 0 && failed > 0) {
        ForkResult failure = batch.rows().get(failed).result();
        batch.abandon();
        Collections.swap(started, 0, failed);
        return playWithFailedRowFirst(new ArrayDeque<>(started), failure);
      }
      return play(batch);
    } finally {
      batch.abandon();
    }
  }

  /**
   * A set-up that failed after another's passed may need something to itself, such as a port. Then
   * it passes when it goes first, and another fails. Otherwise the failure stands.
   */
  private SlicedResult playWithFailedRowFirst(Deque<Start> starts, ForkResult failure)
      throws IOException, InterruptedException {
    JvmBatch batch = new JvmBatch(/* checking= */ true, evidence);
    try {
      fill(batch, starts);
      planned.addAll(starts);
      if (batch.setUp().filter(other -> !other.row().equals(failure.asked())).isPresent()) {
        return SlicedResult.needsForks(
            "it cannot be set up in two JVMs at once (" + failure.firstCause().orElse("") + ")");
      }
      SlicedResult played = play(batch);
      return new SlicedResult(
          Stream.concat(Stream.of(failure), played.forks().stream()).toList(), played.whyForks());
    } finally {
      batch.abandon();
    }
  }

  /** A pair that was started before its size was known may turn out too large. */
  private boolean overfills(JvmBatch batch) {
    return isSmallPair()
        && batch.rows().stream().mapToLong(it -> MemoryBudget.ofJvm(it.jvm().heapLimit())).sum()
            > memory;
  }

  private boolean isSmallPair() {
    return rows.size() == 2 && rows.stream().allMatch(DiscoveredRow::startsSmall);
  }

  private SlicedResult play(JvmBatch batch) throws IOException, InterruptedException {
    SlicedResult result = batch.play();
    for (RunningRow row : batch.rows()) {
      // The heap may grow further in another JVM.
      long heap = Math.min(2 * row.jvm().largestHeap(), row.jvm().heapLimit());
      memoryNeeded.merge(row.row(), MemoryBudget.ofJvm(heap), Math::max);
    }
    return result;
  }

  /**
   * Starts at least one JVM. One whose size is not known yet starts alone, and is taken to be like
   * the one before it. Known ones start side by side, one for each CPU, and so do shared ones,
   * which are all alike, and a pair that takes little memory before its set-up.
   */
  private List<Start> fill(JvmBatch batch, Deque<Start> starts)
      throws IOException, InterruptedException {
    List<Start> started = new ArrayList<>();
    long taken = 0;
    long last = 0;
    while (!starts.isEmpty()) {
      Selection row = starts.element().row().selection();
      if (taken > 0 && taken + memoryNeeded.getOrDefault(row, last) > memory) {
        break;
      }
      Start start = starts.remove();
      if (mayRun.test(row)) {
        // The checks for bias need the second half of the warm-up.
        IterationSettings timing = start.row().sliced();
        RunningRow running =
            starter.start(
                row,
                start.round(),
                firstRound < CHECKED_ROUNDS ? timing.withWholeWarmup() : timing);
        batch.add(running);
        started.add(start);
        if (last > 0 && running.timing().shared()) {
          batch.awaitStarts(CPUS - 1);
        } else {
          batch.awaitStarts(memoryNeeded.containsKey(row) || isSmallPair() ? CPUS - 1 : 0);
          last = memoryNeeded.getOrDefault(row, MemoryBudget.ofJvm(running.jvm().heapLimit()));
        }
        taken += last;
      }
    }
    batch.awaitStarts(0);
    return started;
  }
}
