package dev.poolbench.measure.run.slices;

import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.ForkResult;
import dev.poolbench.measure.run.launch.IterationSettings;
import dev.poolbench.measure.run.launch.JvmConnection;
import dev.poolbench.measure.run.launch.RunningRow;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** JVMs that are alive together and take turns in shuffled order, so that they share the drift. */
final class JvmBatch {
  /** Linux counts CPU time in steps of 10 ms, so a shorter look could miss a busy JVM. */
  private static final Duration FIRST_LOOK = Duration.ofMillis(100);

  /** Each look lasts twice as long as the last, which leaves the compilers 3 s to finish. */
  private static final int MOST_LOOKS = 5;

  /** A JVM is quiet while it uses less than one part in this many of a core. */
  private static final int QUIET_PARTS = 20;

  private final List<RunningRow> rows = new ArrayList<>();
  private final Map<RunningRow, SliceBiasDetector> detectors = new HashMap<>();

  /** Whether to watch for signs that slices do not suit these rows, and to give up at one. */
  private final boolean checking;

  /** What each row's JVMs have shown, in earlier batches too. */
  private final Map<Selection, List<SliceBiasDetector>> evidence;

  /** Once there is a reason, no more turns are given. */
  private Optional<String> whyForks = Optional.empty();

  JvmBatch(boolean checking, Map<Selection, List<SliceBiasDetector>> evidence) {
    this.evidence = evidence;
    this.checking = checking;
  }

  void add(RunningRow row) {
    rows.add(row);
  }

  List<RunningRow> rows() {
    return rows;
  }

  /** Waits for all JVMs to start, but for so many of the newest. */
  void awaitStarts(int butFor) throws InterruptedException {
    for (int i = 0; i < rows.size() - butFor; i++) {
      rows.get(i).awaitStart();
    }
  }

  /** Runs each row's set-up, in order. Returns the first that failed in it, but for a hang. */
  Optional<RunningRow> setUp() throws InterruptedException {
    List<RunningRow> started = unfinished();
    for (RunningRow row : started) {
      giveTurn(row);
    }
    return started.stream().filter(row -> row.hasEnded() && !row.hasHung()).findFirst();
  }

  /** Runs every row to its end, unless it finds a reason against slices. */
  SlicedResult play() throws IOException, InterruptedException {
    warmUp();
    if (whyForks.isEmpty() && rows.size() > 1 && rows.stream().anyMatch(RunningRow::isMeasuring)) {
      awaitQuiet();
    }
    giveTurnsWhile(RunningRow::isMeasuring, this::giveMeasuredTurn);
    detectors.forEach(
        (row, seen) -> evidence.computeIfAbsent(row.row(), any -> new ArrayList<>()).add(seen));
    evidence.values().forEach(ofOneRow -> objectTo(SliceBiasDetector.judge(ofOneRow)));
    if (whyForks.isEmpty()) {
      letAllExit();
    }
    List<ForkResult> ended = new ArrayList<>();
    for (RunningRow row : rows) {
      if (row.hasEnded()) {
        ended.add(row.result().map(fork -> SliceJoiner.join(fork, row.timing())));
      }
    }
    return new SlicedResult(ended, whyForks);
  }

  private List<RunningRow> unfinished() {
    return rows.stream().filter(row -> !row.hasEnded()).toList();
  }

  /** Only the benchmarks' owner shares JVMs or asks for windows, and knows that they bear it. */
  private boolean watchesBias(RunningRow row) {
    return checking
        && row.timing().turns() == IterationSettings.Turns.SLICES
        && !row.timing().shared();
  }

  private void objectTo(Optional<String> reason) {
    if (checking && whyForks.isEmpty()) {
      whyForks = reason;
    }
  }

  /** Nothing is being measured now, so they may all leave at once. */
  private void letAllExit() throws InterruptedException {
    List<RunningRow> leaving = unfinished();
    leaving.forEach(RunningRow::beginTurn);
    for (RunningRow row : leaving) {
      row.awaitEndOfTurn();
      row.runToItsEnd();
    }
  }

  /**
   * In turns, so that each JVM's compilers can catch up while it waits. While checking, the second
   * half has no break, and so shows what a whole fork would do.
   */
  private void warmUp() throws InterruptedException {
    giveTurnsWhile(
        row -> row.isWarmingUp() && !(watchesBias(row) && row.isHalfWarm()), this::giveTurn);
    for (RunningRow row : rows) {
      while (row.isWarmingUp() && whyForks.isEmpty()) {
        long start = System.nanoTime();
        giveTurn(row);
        detectorOf(row).sawUnbroken(row.jvm().lastOperations(), since(start));
      }
    }
  }

  private interface Turn {
    void give(RunningRow row) throws InterruptedException;
  }

  private void giveTurnsWhile(Predicate<RunningRow> isDue, Turn turn) throws InterruptedException {
    List<RunningRow> due = new ArrayList<>(rows);
    due.removeIf(isDue.negate());
    while (!due.isEmpty() && whyForks.isEmpty()) {
      Collections.shuffle(due);
      for (RunningRow row : due) {
        turn.give(row);
      }
      due.removeIf(isDue.negate());
    }
  }

  private void giveTurn(RunningRow row) throws InterruptedException {
    if (whyForks.isPresent()) {
      return;
    }
    long start = System.nanoTime();
    row.takeTurn();
    if (row.hasHung() && checking && row.timing().expectsInterrupts() && !row.hasEnded()) {
      objectTo(Optional.of("its iterations end only when the timeout interrupts them"));
    } else if (row.hasHung()) {
      row.kill();
    } else if (!row.hasEnded() && watchesBias(row)) {
      objectTo(detectorOf(row).sliceTook(since(start)));
    }
  }

  private void giveMeasuredTurn(RunningRow row) throws InterruptedException {
    if (watchesBias(row)) {
      giveDoubleTurn(row);
    } else {
      giveTurn(row);
    }
  }

  /** Two slices, of which only the first follows a wait. The last has the trial's tear-down. */
  private void giveDoubleTurn(RunningRow row) throws InterruptedException {
    JvmConnection jvm = row.jvm();
    Duration cpuBefore = jvm.cpuTime();
    long start = System.nanoTime();
    giveTurn(row);
    if (row.isMeasuring()) {
      long first = jvm.lastOperations();
      giveTurn(row);
      if (row.isMeasuring()) {
        detectorOf(row)
            .sawTurn(first, jvm.lastOperations(), since(start), cpuBefore, jvm.cpuTime());
      }
    }
  }

  private static Duration since(long startNanos) {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  private SliceBiasDetector detectorOf(RunningRow row) {
    return detectors.computeIfAbsent(row, any -> new SliceBiasDetector());
  }

  /** A JVM that compiles or spins while it waits would slow the one whose turn it is. */
  private void awaitQuiet() throws InterruptedException {
    // A shared JVM may have much to compile from its priming, and has more to lose by a fallback.
    int mostLooks = MOST_LOOKS + (rows.get(0).timing().shared() ? 2 : 0);
    Duration look = FIRST_LOOK;
    List<JvmConnection> busy = rows.stream().map(RunningRow::jvm).toList();
    for (int looks = 0; looks < mostLooks && !busy.isEmpty(); looks++) {
      Map<JvmConnection, Duration> most = new HashMap<>();
      for (JvmConnection jvm : busy) {
        most.put(jvm, jvm.cpuTime().plus(look.dividedBy(QUIET_PARTS)));
      }
      Thread.sleep(look.toMillis());
      busy = busy.stream().filter(jvm -> jvm.cpuTime().compareTo(most.get(jvm)) > 0).toList();
      look = look.multipliedBy(2);
    }
    if (!busy.isEmpty()) {
      objectTo(Optional.of("a thread keeps using the CPU between iterations"));
    }
  }

  /** Whatever has not ended by now gives no result. */
  void abandon() throws IOException, InterruptedException {
    for (RunningRow row : rows) {
      row.kill();
    }
    for (RunningRow row : rows) {
      row.result();
    }
  }
}
