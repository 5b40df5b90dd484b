package dev.poolbench.measure.engine;

import dev.poolbench.measure.engine.hook.TurnHook;
import dev.poolbench.measure.model.Cell;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** JVMs that are alive together and take turns in shuffled order, so that they share the drift. */
final class Wave {
  /** Linux counts CPU time in steps of 10 ms, so a shorter look could miss a busy JVM. */
  private static final Duration FIRST_LOOK = Duration.ofMillis(100);

  /** Each look lasts twice as long as the last, which leaves the compilers 3 s to finish. */
  private static final int MOST_LOOKS = 5;

  /** A JVM is quiet while it uses less than one part in this many of a core. */
  private static final int QUIET_PARTS = 20;

  private final List<LiveJvm> jvms = new ArrayList<>();
  private final Map<LiveJvm, Scout> scouts = new HashMap<>();

  /** Whether to give up at a sign that slices do not suit these JVMs. */
  private final boolean scouting;

  /** What each cell's JVMs have shown, in earlier waves too. */
  private final Map<Cell, List<Scout>> reports;

  Wave(boolean scouting, Map<Cell, List<Scout>> reports) {
    this.reports = reports;
    this.scouting = scouting;
  }

  void add(LiveJvm jvm) {
    jvms.add(jvm);
  }

  List<LiveJvm> jvms() {
    return jvms;
  }

  /** Waits for all JVMs to start, but for so many of the newest. */
  void awaitStarts(int butFor) throws InterruptedException {
    for (int i = 0; i < jvms.size() - butFor; i++) {
      jvms.get(i).awaitStart();
    }
  }

  /** Runs each JVM's set-up, in order. Returns the first that failed in it, but for a hang. */
  Optional<LiveJvm> setUp() throws InterruptedException, NeedsForks {
    List<LiveJvm> started = jvms.stream().filter(jvm -> !jvm.hasEnded()).toList();
    for (LiveJvm jvm : started) {
      giveTurn(jvm);
    }
    return started.stream().filter(jvm -> jvm.hasEnded() && !jvm.hasHung()).findFirst();
  }

  /** Runs every JVM to its end. The results are the launcher's. */
  void play() throws InterruptedException, NeedsForks {
    warmUp();
    if (jvms.size() > 1 && jvms.stream().anyMatch(jvm -> jvm.isAt(TurnHook.BEFORE_MEASUREMENT))) {
      awaitQuiet();
    }
    giveTurnsWhile(
        jvm -> jvm.isAt(TurnHook.BEFORE_MEASUREMENT),
        scouting ? this::giveDoubleTurn : this::giveTurn);
    for (Map.Entry<LiveJvm, Scout> scout : scouts.entrySet()) {
      reports
          .computeIfAbsent(scout.getKey().cell(), any -> new ArrayList<>())
          .add(scout.getValue());
    }
    if (scouting) {
      for (List<Scout> ofOneCell : reports.values()) {
        Scout.judge(ofOneCell);
      }
    }
    // Nothing is being measured now, so they may all leave at once.
    List<LiveJvm> leaving = jvms.stream().filter(jvm -> !jvm.hasEnded()).toList();
    leaving.forEach(LiveJvm::beginTurn);
    for (LiveJvm jvm : leaving) {
      jvm.awaitEndOfTurn();
      while (!jvm.hasEnded()) {
        jvm.takeTurn();
      }
    }
  }

  /** The cause for each JVM that has ended by failing. */
  Map<Cell, String> failures() throws IOException {
    Map<Cell, String> failures = new LinkedHashMap<>();
    for (LiveJvm jvm : jvms) {
      if (jvm.hasEnded()) {
        jvm.failure().ifPresent(cause -> failures.putIfAbsent(jvm.cell(), cause));
      }
    }
    return failures;
  }

  /**
   * In turns, so that each JVM's compilers can catch up while it waits. For a scout the second half
   * has no break, and so shows what a whole fork would do.
   */
  private void warmUp() throws InterruptedException, NeedsForks {
    giveTurnsWhile(
        jvm -> jvm.isAt(TurnHook.BEFORE_WARMUP) && !(scouting && jvm.isHalfWarm()), this::giveTurn);
    for (LiveJvm jvm : jvms) {
      while (jvm.isAt(TurnHook.BEFORE_WARMUP)) {
        long start = System.nanoTime();
        giveTurn(jvm);
        scoutOf(jvm).sawUnbroken(jvm.lastOperations(), Duration.ofNanos(System.nanoTime() - start));
      }
    }
  }

  private interface Turn {
    void give(LiveJvm jvm) throws InterruptedException, NeedsForks;
  }

  private void giveTurnsWhile(Predicate<LiveJvm> isDue, Turn turn)
      throws InterruptedException, NeedsForks {
    List<LiveJvm> due = new ArrayList<>(jvms);
    due.removeIf(isDue.negate());
    while (!due.isEmpty()) {
      Collections.shuffle(due);
      for (LiveJvm jvm : due) {
        turn.give(jvm);
      }
      due.removeIf(isDue.negate());
    }
  }

  private void giveTurn(LiveJvm jvm) throws InterruptedException, NeedsForks {
    long start = System.nanoTime();
    jvm.takeTurn();
    if (jvm.hasHung()) {
      if (scouting && jvm.expectsInterrupts() && !jvm.hasEnded()) {
        throw new NeedsForks("its iterations end only when the timeout interrupts them");
      }
      jvm.kill();
    }
    if (scouting && !jvm.hasEnded()) {
      scoutOf(jvm).sliceTook(Duration.ofNanos(System.nanoTime() - start));
    }
  }

  /** Two slices, of which only the first follows a wait. The last has the trial's tear-down. */
  private void giveDoubleTurn(LiveJvm jvm) throws InterruptedException, NeedsForks {
    Duration cpuBefore = jvm.cpuTime();
    long start = System.nanoTime();
    giveTurn(jvm);
    if (jvm.isAt(TurnHook.BEFORE_MEASUREMENT)) {
      long first = jvm.lastOperations();
      giveTurn(jvm);
      if (jvm.isAt(TurnHook.BEFORE_MEASUREMENT)) {
        Duration length = Duration.ofNanos(System.nanoTime() - start);
        scoutOf(jvm).sawTurn(first, jvm.lastOperations(), length, cpuBefore, jvm.cpuTime());
      }
    }
  }

  private Scout scoutOf(LiveJvm jvm) {
    return scouts.computeIfAbsent(jvm, any -> new Scout());
  }

  /** A JVM that compiles or spins while it waits would slow the one whose turn it is. */
  private void awaitQuiet() throws InterruptedException, NeedsForks {
    Duration look = FIRST_LOOK;
    List<LiveJvm> busy = jvms;
    for (int looks = 0; looks < MOST_LOOKS && !busy.isEmpty(); looks++) {
      Map<LiveJvm, Duration> most = new HashMap<>();
      for (LiveJvm jvm : busy) {
        most.put(jvm, jvm.cpuTime().plus(look.dividedBy(QUIET_PARTS)));
      }
      Thread.sleep(look.toMillis());
      busy = busy.stream().filter(jvm -> jvm.cpuTime().compareTo(most.get(jvm)) > 0).toList();
      look = look.multipliedBy(2);
    }
    if (scouting && !busy.isEmpty()) {
      throw new NeedsForks("a thread keeps using the CPU between iterations");
    }
  }

  /** Whatever has not ended by now gives no result. */
  void abandon() throws IOException, InterruptedException {
    for (LiveJvm jvm : jvms) {
      jvm.kill();
    }
    for (LiveJvm jvm : jvms) {
      jvm.failure();
    }
  }
}
